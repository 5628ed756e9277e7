// A build whose inputs have not changed comes from the user's cache folder, without loading either compiler.
import { createHash } from "node:crypto"
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs"
import { join } from "node:path"
import { deserialize, serialize } from "node:v8"
import { readCached, writeCached } from "../cache"
import { cacheFolder, inPackage } from "../paths"
import type { Compiled } from "./compile"

const FOLDER = "builds"
const MOST_BUILDS = 200

interface Entry {
  inputs: string[]
  lookups: string[]
  /** Of the inputs, and then of the lookups. */
  hashes: string[]
  /** Serialised by itself, since after an edit it is not wanted. */
  cartridge: Buffer
}

function hashOf(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex")
}

function hashOfFile(file: string): string {
  return existsSync(file) && statSync(file).isFile() ? hashOf(readFileSync(file)) : ""
}

/** `request` is everything besides the input files that the result depends on. */
export async function cachedBuild(request: unknown, compile: () => Promise<Compiled>): Promise<Compiled> {
  const toolchain = statSync(inPackage("dist", "cli.js"))
  const name = join(
    FOLDER,
    hashOf(JSON.stringify([request, process.cwd(), process.versions.v8, toolchain.ino, toolchain.ctimeMs])),
  )
  const kept = readCached(name)
  const entry = kept && (deserialize(kept) as Entry)
  if (entry && [...entry.inputs, ...entry.lookups].every((file, i) => hashOfFile(file) === entry.hashes[i])) {
    const cartridge = deserialize(entry.cartridge) as Compiled["cartridge"]
    return {
      inputs: entry.inputs,
      lookups: entry.lookups,
      cartridge: { ...cartridge, bytecode: new Uint8Array(cartridge.bytecode) },
    }
  }

  const started = Date.now()
  const compiled = await compile()
  // A file that was saved during the build may not be the one that was compiled.
  if (compiled.inputs.every(file => (statSync(file, { throwIfNoEntry: false })?.ctimeMs ?? 0) < started)) {
    const { inputs, lookups, cartridge } = compiled
    writeCached(
      name,
      serialize({
        inputs,
        lookups,
        hashes: [...inputs, ...lookups].map(hashOfFile),
        cartridge: serialize(cartridge),
      } satisfies Entry),
    )
    dropOldest()
  }
  return compiled
}

function dropOldest(): void {
  const files = readdirSync(join(cacheFolder, FOLDER)).map(file => join(cacheFolder, FOLDER, file))
  if (files.length <= MOST_BUILDS) return
  const ages = new Map(files.map(file => [file, statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0]))
  for (const file of files.sort((a, b) => ages.get(a)! - ages.get(b)!).slice(0, MOST_BUILDS / 2))
    rmSync(file, { force: true })
}
