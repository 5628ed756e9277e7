// What takes up room in an image, and whether it fits.
import type { Cartridge, SourceFrame } from "../cartridge"
import { UserError } from "../errors"
import { isOwnFile } from "./file-names"
import type { Expr, Position, Program } from "./ir/nodes"
import { eachStep, visitAll } from "./ir/walk"

/** The VM's program counter has 16 bits. */
export const CODE_LIMIT = 0x10000
const LISTED = 8

export class TooLarge extends UserError {}

function codeEnd({ debug }: Cartridge): number {
  return Math.max(...debug.functions.map(({ end }) => end))
}

/** An asset has no lines that its author would know. */
function dataName({ file, line }: SourceFrame): string {
  return /\.m?ts$/.test(file) ? `data at ${file}:${line}` : `data of ${file}`
}

function codeName(frame?: SourceFrame): string {
  return frame ? `code of ${frame.functionName} in ${frame.file}` : "start-up code"
}

interface Literal {
  bytes: number
  at: Position
}

/** The Buffers and strings in flash, each where it first appears. */
export function literalsOf({ functions }: Program): Literal[] {
  const literals = new Map<string, Literal>()
  const seen = new Set<Uint8Array>()
  let at: Position
  const see = (expr: Expr): void => {
    if (expr.kind === "bytes") {
      if (seen.has(expr.bytes)) return
      seen.add(expr.bytes)
      const content = Buffer.from(expr.bytes).toString("latin1")
      if (!literals.has(content)) literals.set(content, { bytes: content.length, at })
    } else if (expr.kind === "constant" && typeof expr.value === "string" && !literals.has(expr.value))
      literals.set(expr.value, { bytes: Buffer.byteLength(expr.value), at })
  }
  for (const fn of functions) eachStep(fn, step => ((at = step.at), visitAll(step.args, see)))
  return [...literals.values()]
}

export function totalOf(literals: Literal[]): number {
  return literals.reduce((sum, { bytes }) => sum + bytes, 0)
}

/** By the author's line that they come from. */
function dataByPlace(literals: Literal[], nameOf = dataName): Map<string, number> {
  const sizes = new Map<string, number>()
  const outermost = (at: Position): Position => (at.caller && isOwnFile(at.file) ? outermost(at.caller) : at)
  for (const { bytes, at } of literals) {
    const name = nameOf(outermost(at))
    sizes.set(name, (sizes.get(name) ?? 0) + bytes)
  }
  return sizes
}

function codeByFunction({ debug }: Cartridge, nameOf = codeName): Map<string, number> {
  const sizes = new Map<string, number>()
  const end = Math.max(...debug.functions.map(fn => fn.end))
  debug.spans.forEach(({ start, frames }, i) => {
    const frame = frames.find(({ file }) => !isOwnFile(file)) ?? frames[0]
    const name = nameOf(frame)
    sizes.set(name, (sizes.get(name) ?? 0) + (debug.spans[i + 1]?.start ?? end) - start)
  })
  return sizes
}

/** Each file's data, and the code that makes objects of it. Data that several have in common counts for the first. */
export function assetSizes(files: string[], cartridge: Cartridge, literals: Literal[]): Cartridge["assets"] {
  if (files.length === 0) return undefined
  const fileOf = (frame?: SourceFrame): string => frame?.file ?? ""
  const [data, code] = [dataByPlace(literals, fileOf), codeByFunction(cartridge, fileOf)]
  const sizes = [...new Set(files)].map(file => ({ file, bytes: (data.get(file) ?? 0) + (code.get(file) ?? 0) }))
  return sizes.sort((a, b) => b.bytes - a.bytes)
}

function refuse(problem: string, parts: Map<string, number>): never {
  const largest = [...parts].sort((a, b) => b[1] - a[1]).slice(0, LISTED)
  throw new TooLarge(
    [
      `${problem} The largest parts:`,
      ...largest.map(([name, bytes]) => `${bytes.toLocaleString("en").padStart(9)}  ${name}`),
    ].join("\n"),
  )
}

/** DeviceScript's compiler fails on the largest programs rather than measure them, so these are refused beforehand. */
export function checkData(literals: Literal[], limit: number, boardName: string): void {
  const total = totalOf(literals)
  if (total > limit)
    refuse(
      `The game's data alone takes ${total.toLocaleString("en")} bytes, and ${boardName} has room for ${limit.toLocaleString("en")}.`,
      dataByPlace(literals),
    )
  const large = literals.find(({ bytes }) => bytes > LARGEST_LITERAL)
  if (large)
    throw new UserError(
      `This takes ${large.bytes.toLocaleString("en")} bytes, and one piece of data can take ${LARGEST_LITERAL.toLocaleString("en")}. Split it.`,
      large.at,
    )
}

const LARGEST_LITERAL = 0xe000

export function describeSize(cartridge: Cartridge): string {
  const { name, board, bytecode, assets = [] } = cartridge
  const share = (bytes: number, limit: number): string =>
    `${bytes.toLocaleString("en").padStart(7)} of ${limit.toLocaleString("en")} bytes (${Math.round((100 * bytes) / limit)}%)`
  return [
    `${name} for ${board.name}`,
    `  flash ${share(bytecode.length, board.chip.maxProgramBytes)}`,
    `  code  ${share(codeEnd(cartridge), CODE_LIMIT)}`,
    ...assets.map(({ file, bytes }) => `  asset ${bytes.toLocaleString("en").padStart(7)} bytes  ${file}`),
  ].join("\n")
}

export function checkFit(cartridge: Cartridge, literals: Literal[]): void {
  const { bytecode, board } = cartridge
  const count = (bytes: number): string => bytes.toLocaleString("en")
  if (codeEnd(cartridge) >= CODE_LIMIT)
    refuse(
      `The game's code takes ${count(codeEnd(cartridge))} bytes, and the VM can address ${count(CODE_LIMIT)}.`,
      codeByFunction(cartridge),
    )
  if (bytecode.length > board.chip.maxProgramBytes) {
    refuse(
      `The game takes ${count(bytecode.length)} bytes, and ${board.name} has room for ${count(board.chip.maxProgramBytes)}.`,
      new Map([...codeByFunction(cartridge), ...dataByPlace(literals)]),
    )
  }
}
