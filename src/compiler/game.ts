// Finds a game's entry file and its settings.
import { existsSync, statSync } from "node:fs"
import { basename, dirname, extname, join, resolve } from "node:path"
import { UserError } from "../errors"
import { isFile } from "../files"
import { JsonFile } from "../json-file"

export interface Game {
  name: string
  entry: string
  /** The board that its `handcart.json` names: an id, or the path of a board file. */
  board?: string
}

const SETTINGS = "handcart.json"

export function findGame(path: string): Game {
  if (!existsSync(path))
    throw new UserError(`${path} does not exist. A game is a folder with a main.ts, or a .ts file.`)
  const entry = resolve(statSync(path).isDirectory() ? join(path, "main.ts") : path)
  if (!isFile(entry)) throw new UserError(`${dirname(entry)} has no main.ts.`)
  if (![".ts", ".mts"].includes(extname(entry)))
    throw new UserError(`${path} is not a TypeScript file. Its name must end in .ts, in small letters.`)
  const folder = dirname(entry)
  const name = basename(entry) === "main.ts" ? basename(folder) : basename(entry, extname(entry))
  return { name, entry, board: boardNamedIn(join(folder, SETTINGS)) }
}

function boardNamedIn(file: string): string | undefined {
  if (!existsSync(file)) return undefined
  const settings = new JsonFile(file, '{ "board": "picopad" }')
  const { board, ...others } = settings.value
  const [unknown] = Object.keys(others)
  if (unknown !== undefined)
    throw settings.error([unknown], `There is no setting "${unknown}". The only one is "board".`)
  if (board !== undefined && typeof board !== "string")
    throw settings.error(["board"], '"board" must be a board\'s id or file, in quotes.')
  return board?.toLowerCase().endsWith(".json") ? resolve(dirname(file), board) : board
}
