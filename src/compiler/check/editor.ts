import { mkdirSync, writeFileSync } from "node:fs"
import { dirname, join, resolve } from "node:path"
import { librarySources } from "../../devicescript/bundle"
import { libraryTypes, typeSettings } from "./settings"

/** Writes what an editor needs to see a game as the build does, and gives the tsconfig to extend. */
export function writeEditorTypes(gameFolder: string): string {
  const folder = resolve(gameFolder, ".handcart")
  for (const [path, text] of libraryTypes(librarySources())) {
    mkdirSync(dirname(join(folder, path)), { recursive: true })
    writeFileSync(join(folder, path), text)
  }
  const tsconfig = join(folder, "tsconfig.json")
  writeFileSync(tsconfig, JSON.stringify(typeSettings(folder), null, 2))
  return tsconfig
}
