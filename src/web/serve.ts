import { once } from "node:events"
import { createServer } from "node:http"
import type { AddressInfo } from "node:net"
import open from "open"
import { UserError } from "../errors"
import { router } from "./server/routes"
import { Workshop, type WorkshopOptions } from "./server/workshop"

export interface ServeOptions extends WorkshopOptions {
  /** Without one, the usual port is tried and then any free one. */
  port?: number
  /** Whether to open a browser. */
  open: boolean
}

export interface Served {
  url: string
  close(): Promise<void>
}

/** A page that is left open finds the next run at the same address. */
const USUAL_PORT = 4226
const LOOPBACK = "127.0.0.1"

/** Serves the page that plays a game, and rebuilds the game for it on every save. */
export async function serve(options: ServeOptions): Promise<Served> {
  const workshop = await Workshop.open(options)
  const server = createServer(router(workshop))
  const listen = async (port: number): Promise<unknown> => once(server.listen(port, LOOPBACK), "listening")
  try {
    await (options.port === undefined ? listen(USUAL_PORT).catch(() => listen(0)) : listen(options.port))
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException
    const cause = code === "EADDRINUSE" ? "another program has it" : message
    throw new UserError(`Cannot serve on port ${options.port}: ${cause}. Choose another, or leave out --port.`)
  }

  const url = `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`
  console.error(`Playing ${workshop.catalog.games[0]} at ${url}\nSave a file to rebuild. Ctrl-C stops.`)
  // On a machine with no browser, the printed address is all there is.
  if (options.open) (await open(url).catch(() => undefined))?.on("error", () => {})

  return {
    url,
    async close() {
      server.close().closeAllConnections()
      await once(server, "close")
    },
  }
}
