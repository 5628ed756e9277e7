import { createRequire } from "node:module"
import { dirname } from "node:path"
import { Script } from "node:vm"
import { readCached, writeCached } from "./cache"

/**
 * Runs the text of a large CommonJS module, and gives its exports. What V8 compiles of it in the first process is kept
 * for the later ones, which then start in a third of the time. `name` must change whenever the text does.
 */
export function loadScript(name: string, file: string, text: string): unknown {
  const cacheName = `${name}-${process.versions.v8}-${process.arch}.bin`
  const cachedData = readCached(cacheName)
  const script = new Script(`(function (exports, require, module, __filename, __dirname) {${text}\n})`, {
    filename: file,
    cachedData,
  })
  if (!cachedData || script.cachedDataRejected) {
    process.once("exit", () => {
      try {
        writeCached(cacheName, script.createCachedData())
      } catch {
        // The command has done its work, and the next one only starts more slowly.
      }
    })
  }
  const module = { exports: {} }
  const run = script.runInThisContext() as (...context: unknown[]) => void
  run(module.exports, createRequire(file), module, file, dirname(file))
  return module.exports
}
