import { existsSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { UserError } from "./errors"
import { causeOf, replaceFile } from "./files"
import { cacheFolder } from "./paths"

export function readCached(name: string): Buffer | undefined {
  const file = join(cacheFolder, name)
  return existsSync(file) ? readFileSync(file) : undefined
}

export function writeCached(name: string, content: Uint8Array | string): void {
  try {
    replaceFile(join(cacheFolder, name), content)
  } catch (error) {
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
