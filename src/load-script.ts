import { createRequire } from "node:module"
import { dirname } from "node:path"
import { cachedDataVersionTag } from "node:v8"
import { Script } from "node:vm"
import { readCached, writeCached } from "./cache"

/** By name, those that the cache did not hold. */
const unkept = new Map<string, Script>()

/** The tag stands for V8's version and flags, and the processor's features. */
function cacheNameOf(name: string): string {
  return `${name}-${cachedDataVersionTag()}-${process.arch}.bin`
}

/**
 * Runs the text of a large CommonJS module, and gives its exports. What V8 compiles of it in the first process is kept
 * for the later ones, which then start in a third of the time. `name` must change whenever the text does.
 */
export function loadScript(name: string, file: string, text: string): unknown {
  const cachedData = readCached(cacheNameOf(name))
  const script = new Script(`(function (exports, require, module, __filename, __dirname) {${text}\n})`, {
    filename: file,
    cachedData,
  })
  if (!cachedData || script.cachedDataRejected) {
    if (unkept.size === 0) process.once("exit", keepCompiledScripts)
    unkept.set(name, script)
  }
  const module = { exports: {} }
  const run = script.runInThisContext() as (...context: unknown[]) => void
  run(module.exports, createRequire(file), module, file, dirname(file))
  return module.exports
}

/** A process does this as it ends. A thread is stopped without notice, so it has to ask. */
export function keepCompiledScripts(): void {
  try {
    for (const [name, script] of unkept) writeCached(cacheNameOf(name), script.createCachedData())
  } catch {
    // The work is done, and the next process only starts more slowly.
  }
  unkept.clear()
}
