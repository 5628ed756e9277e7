// Files that can be made again. Each ends in its CRC, so one that a crash or a failing disk has damaged is made anew.
import { readFileSync } from "node:fs"
import { join } from "node:path"
import { crc32 } from "node:zlib"
import { UserError } from "./errors"
import { causeOf, replaceFile } from "./files"
import { cacheFolder } from "./paths"

const CRC_BYTES = 4

export function readCached(name: string): Buffer | undefined {
  try {
    const file = readFileSync(pathOf(name))
    const content = file.subarray(0, -CRC_BYTES)
    return file.subarray(-CRC_BYTES).equals(crcOf(content)) ? content : undefined
  } catch {
    return undefined
  }
}

export function writeCached(name: string, content: Uint8Array | string): void {
  const bytes = Buffer.from(content)
  try {
    replaceFile(pathOf(name), Buffer.concat([bytes, crcOf(bytes)]))
  } catch (error) {
    // Windows cannot replace a file while another build reads it.
    if (readCached(name)) return
    const cause = causeOf((error as Error).cause)
    throw new UserError(`Cannot write to the cache in ${cacheFolder}: ${cause}. Set HANDCART_CACHE to another folder.`)
  }
}

/** What `make` gives, made once for each name. */
export function cached(name: string, make: () => Uint8Array | string): Buffer {
  const kept = readCached(name)
  if (kept) return kept
  const content = Buffer.from(make())
  writeCached(name, content)
  return content
}

function pathOf(name: string): string {
  return join(cacheFolder, `${name}.cached`)
}

function crcOf(bytes: Uint8Array): Buffer {
  return Buffer.from(Uint32Array.of(crc32(bytes)).buffer)
}
