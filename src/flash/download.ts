import { existsSync } from "node:fs"
import { join } from "node:path"
import type { Chip } from "../boards/board"
import { UserError } from "../errors"
import { cacheFolder } from "../paths"
import { replaceFile } from "../files"
import { checkFirmware, type Firmware, LARGEST_FILE_BYTES, readFirmware, releaseOf } from "./firmware"
import type { User } from "./terminal"

const GITHUB = "https://github.com"
const SILENCE_MS = 30_000

export interface FirmwareSource {
  /** A file to use in place of a download. */
  firmware?: string
  /** The folder that keeps downloads. */
  cache?: string
  /** A server that mirrors GitHub's release addresses. */
  mirror?: string
}

/** The firmware for a chip: from the given file, from the cache, or else from upstream's latest release. */
export async function obtainFirmware(chip: Chip, source: FirmwareSource, user: User): Promise<Firmware> {
  const { cache = join(cacheFolder, "firmware"), mirror = process.env.HANDCART_MIRROR || GITHUB } = source
  if (source.firmware !== undefined) return readFirmware(source.firmware, chip)

  const { repository, file } = releaseOf(chip)
  const cached = join(cache, file)
  // A copy that has been damaged since is fetched again.
  const kept = existsSync(cached) && (await readFirmware(cached, chip).catch(() => undefined))
  if (kept) return kept

  const url = `${mirror.replace(/\/$/, "")}/${repository}/releases/latest/download/${file}`
  let bytes: Buffer
  let firmware: Firmware
  try {
    bytes = await user.during(`Downloading ${file}`, report => download(url, report))
    firmware = checkFirmware(bytes, chip)
  } catch (error) {
    const { message, cause } = error as Error
    throw new UserError(
      [
        `Could not get the firmware from ${url}: ${cause instanceof Error ? cause.message || message : message}.`,
        `The ${chip.name} needs ${file}, DeviceScript 2.15 or later.`,
        `Pass a copy with --firmware FILE, or put it at ${cached} to have it used from then on.`,
        `Upstream's releases are at ${GITHUB}/${repository}/releases,`,
        `and ${GITHUB}/${repository}#readme explains how to build the file.`,
      ].join("\n"),
    )
  }
  replaceFile(cached, bytes)
  return firmware
}

async function download(url: string, report: (done: number) => void): Promise<Buffer> {
  const abort = new AbortController()
  const silence = setTimeout(() => abort.abort(new Error("the server stopped answering")), SILENCE_MS)
  try {
    const response = await fetch(url, { signal: abort.signal })
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status} ${response.statusText}`)
    const total = Number(response.headers.get("content-length"))
    const chunks: Uint8Array[] = []
    let received = 0
    for await (const chunk of response.body) {
      silence.refresh()
      chunks.push(chunk)
      received += chunk.length
      if (received > LARGEST_FILE_BYTES) throw new Error("it is far too large")
      if (total) report(Math.min(1, received / total))
    }
    return Buffer.concat(chunks)
  } finally {
    clearTimeout(silence)
    abort.abort()
  }
}
