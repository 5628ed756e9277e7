// Finds a game's entry file and its settings.
import { existsSync, readFileSync, statSync } from "node:fs"
import { basename, dirname, extname, join, resolve } from "node:path"
import { parse, type ParseError, printParseErrorCode } from "jsonc-parser"
import { UserError } from "../errors"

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
  if (!existsSync(entry)) throw new UserError(`${path} has no main.ts.`)
  if (![".ts", ".mts"].includes(extname(entry)))
    throw new UserError(`${path} is not a TypeScript file. Its name must end in .ts.`)
  const folder = dirname(entry)
  const name = basename(entry) === "main.ts" ? basename(folder) : basename(entry, extname(entry))
  return { name, entry, board: boardNamedIn(join(folder, SETTINGS)) }
}

function boardNamedIn(file: string): string | undefined {
  if (!existsSync(file)) return undefined
  const text = new TextDecoder().decode(readFileSync(file))
  const errors: ParseError[] = []
  const settings = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true }) as
    { board?: unknown } | undefined
  const fail = (message: string, offset: number): never => {
    const lines = text.slice(0, offset).split("\n")
    throw new UserError(message, { file, line: lines.length, column: lines.at(-1)!.length + 1 })
  }
  if (errors.length > 0) fail(`This is not valid JSON: ${printParseErrorCode(errors[0].error)}.`, errors[0].offset)
  const unknown = Object.keys(settings ?? {}).find(key => key !== "board")
  if (unknown)
    fail(`There is no setting "${unknown}". The only one is "board".`, Math.max(0, text.indexOf(`"${unknown}"`)))
  const board = settings?.board
  if (board !== undefined && typeof board !== "string")
    return fail('"board" must be a board\'s id or file, in quotes.', text.indexOf('"board"'))
  return board?.toLowerCase().endsWith(".json") ? resolve(dirname(file), board) : board
}
