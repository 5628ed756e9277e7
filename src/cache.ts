import { randomUUID } from "node:crypto"
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { UserError } from "./errors"
import { cacheFolder } from "./paths"

export function readCached(name: string): Buffer | undefined {
  const file = join(cacheFolder, name)
  return existsSync(file) ? readFileSync(file) : undefined
}

/** The file appears whole or not at all, so that an interrupted or parallel build never leaves half of one. */
export function writeCached(name: string, content: Uint8Array | string): void {
  const file = join(cacheFolder, name)
  const draft = `${file}.${randomUUID()}.tmp`
  try {
    mkdirSync(dirname(file), { recursive: true })
    writeFileSync(draft, content)
    renameSync(draft, file)
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException
    throw new UserError(`Cannot write to the cache in ${cacheFolder} (${code}). Set HANDCART_CACHE to another folder.`)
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
