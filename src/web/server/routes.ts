import type { IncomingMessage, RequestListener, ServerResponse } from "node:http"
import { buffer } from "node:stream/consumers"
import { UserError } from "../../errors"
import { asset, htmlPage, meteredVm } from "../assets"
import { encode, type Message } from "../protocol"
import { isOurOwn, SAFE_HEADERS } from "./guard"
import type { Choice, Workshop } from "./workshop"

const PAGE = htmlPage(
  "Handcart",
  '<link rel="stylesheet" href="page.css"><script type="module" src="page.js"></script>',
)

/** No part of a request ever becomes a path: these are all the files there are. */
const FILES = new Map<string, [type: string, read: () => string | Uint8Array]>([
  ["GET /", ["text/html; charset=utf-8", () => PAGE]],
  ["GET /page.js", ["text/javascript; charset=utf-8", () => asset("page.js")]],
  ["GET /page.css", ["text/css; charset=utf-8", () => asset("page.css")]],
  ["GET /vm.wasm", ["application/wasm", meteredVm]],
])

export function router(workshop: Workshop): RequestListener {
  return (request, response) => {
    for (const [name, value] of Object.entries(SAFE_HEADERS)) response.setHeader(name, value)
    route(workshop, request, response).catch((error: unknown) => {
      console.error(error instanceof UserError ? error.message : error)
      refuse(response, 500, "The terminal says what went wrong.")
    })
  }
}

async function route(workshop: Workshop, request: IncomingMessage, response: ServerResponse): Promise<void> {
  if (!isOurOwn(request)) return refuse(response, 403, "This server answers only its own page.")
  const [path, query] = request.url!.split("?")
  const target = `${request.method} ${path}`
  const file = FILES.get(target)
  if (file) {
    const [type, read] = file
    return void response.setHeader("content-type", type).end(read())
  }

  const params = new URLSearchParams(query)
  const choice = { game: params.get("game") ?? undefined, board: params.get("board") ?? undefined }
  if (target === "GET /events") return streamBuilds(workshop, choice, response)
  if (target === "PUT /saves") return receiveSaves(workshop, choice, request, response)
  refuse(response, 404, "There is nothing here.")
}

function streamBuilds(workshop: Workshop, choice: Choice, response: ServerResponse): void {
  if (!workshop.offers(choice)) return refuse(response, 404, "There is no such game or board.")
  response.setHeader("content-type", "text/event-stream")
  const send = (message: Message): void => void response.write(`data: ${encode(message)}\n\n`)
  send({ type: "catalog", catalog: workshop.catalog })
  response.on("close", workshop.follow(choice, send))
}

async function receiveSaves(
  workshop: Workshop,
  choice: Choice,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const saves = workshop.savesOf(choice)
  if (!saves) return refuse(response, 404, "That game keeps no saves here.")
  if (Number(request.headers["content-length"]) !== saves.storageBytes) {
    return refuse(response, 400, `The board's storage is ${saves.storageBytes} bytes.`)
  }
  await saves.keep(await buffer(request))
  response.writeHead(204).end()
}

function refuse(response: ServerResponse, status: number, reason: string): void {
  response.writeHead(status, { "content-type": "text/plain; charset=utf-8" }).end(`${reason}\n`)
}
