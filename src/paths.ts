import { dirname, join, relative, sep } from "node:path"
import { fileURLToPath } from "node:url"
import envPaths from "env-paths"

/** The package's own folder: this file is one level below it, in `src/` and in `dist/` alike. */
export const packageRoot = fileURLToPath(new URL("..", import.meta.url))

export function inPackage(...segments: string[]): string {
  return join(packageRoot, ...segments)
}

/** A path as messages show it: from the current folder, if it is inside that. */
export function nearbyPath(path: string): string {
  const nearby = relative(process.cwd(), path)
  return nearby.split(sep)[0] === ".." ? path : nearby
}

const userFolders = envPaths("handcart", { suffix: "" })

/** For whatever can be made or downloaded again. */
export const cacheFolder = process.env.HANDCART_CACHE || userFolders.cache
/** For what belongs to the user, such as saved games. */
export const dataFolder = process.env.HANDCART_DATA || userFolders.data

/** The folders that a path lies in, the nearest first. */
export function ancestorsOf(path: string): string[] {
  const parent = dirname(path)
  return parent === path ? [] : [parent, ...ancestorsOf(parent)]
}
