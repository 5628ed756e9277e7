// PICO-8's maths, on TypeScript's numbers. An angle is in turns, and runs anticlockwise on the screen.

/** PICO-8's numbers are multiples of 1 / ONE. */
const ONE = 0x10000
const STEPS_PER_TURN = 1024
const cosines = tabulateCosines()

/** The generator's state, or 0 before it has a seed. */
let state = 0

/** Rounds down. */
export function flr(x: number): number {
  return Math.floor(x)
}

/** Rounds up. */
export function ceil(x: number): number {
  return Math.ceil(x)
}

export function abs(x: number): number {
  return Math.abs(x)
}

export function min(a: number, b = 0): number {
  return a < b ? a : b
}

export function max(a: number, b = 0): number {
  return a > b ? a : b
}

/** The middle one of three numbers, in any order. */
export function mid(a: number, b: number, c: number): number {
  return max(min(a, b), min(max(a, b), c))
}

/** -1 below zero, and otherwise 1, even for 0. */
export function sgn(x: number): number {
  return x < 0 ? -1 : 1
}

/** 0 for a negative number. */
export function sqrt(x: number): number {
  return x > 0 ? Math.sqrt(x) : 0
}

export function cos(turns: number): number {
  const steps = turns * STEPS_PER_TURN
  const whole = Math.floor(steps)
  const offset = (whole & (STEPS_PER_TURN - 1)) * 4
  const before = cosines.getAt(offset, "i32")
  return (before + (cosines.getAt(offset + 4, "i32") - before) * (steps - whole)) / ONE
}

/** Upside down, to suit the screen: `sin(0.25)` is -1. */
export function sin(turns: number): number {
  return cos(turns + 0.25)
}

/** The angle of a direction, from 0 up to 1. Note that x comes first. */
export function atan2(dx: number, dy: number): number {
  if (dx === 0 && dy === 0) return 0.25
  const turns = Math.atan2(-dy, dx) / (2 * Math.PI)
  return turns < 0 ? turns + 1 : turns
}

/** @bake */
function tabulateCosines(): Buffer {
  const table = Buffer.alloc((STEPS_PER_TURN + 1) * 4)
  for (let step = 0; step <= STEPS_PER_TURN; step++)
    table.setAt(step * 4, "i32", Math.round(Math.cos((2 * Math.PI * step) / STEPS_PER_TURN) * ONE))
  return table
}

/** A random number from 0 up to, but never, `limit`. `rnd(-1)` is any from -32768 up to 32768. */
export function rnd(limit?: number): number
/** A random item. */
export function rnd<T>(items: readonly T[]): T
export function rnd<T>(from: number | readonly T[] = 1): number | T {
  if (typeof from !== "number") return from[Math.floor(nextFraction() * from.length)]
  // PICO-8 reads the limit as unsigned, and the result as signed.
  const value = Math.floor(nextFraction() * (from < 0 ? from + ONE : from) * ONE) / ONE
  return from < 0 && value >= ONE / 2 ? value - ONE : value
}

/** Makes `rnd` give the same numbers as after any other `srand` with this seed. */
export function srand(seed: number): void {
  // Mixed, so that seeds that are close give unlike numbers from the start.
  const mixed = Math.imul(Math.floor(seed * ONE) ^ Math.floor(seed / ONE) ^ 0x2545f491, 0x2c1b3c6d)
  state = Math.imul(mixed ^ (mixed >>> 15), 0x297a2d39) || 1
}

/** Marsaglia's xorshift. */
function nextFraction(): number {
  if (state === 0) srand(Math.random() * ONE)
  state ^= state << 13
  state ^= state >>> 17
  state ^= state << 5
  return (state >>> 1) / 0x80000000
}

/** Cuts text at a separator, into letters if that is "", or into pieces of a given length. Numbers become numbers. */
export function split(text: string, separator?: string | number, convertNumbers?: true): (string | number)[]
/** Cuts text up, and leaves every piece as text. */
export function split(text: string, separator: string | number, convertNumbers: false): string[]
export function split(text: string, separator: string | number = ",", convertNumbers = true): (string | number)[] {
  const pieces = typeof separator === "string" ? text.split(separator) : inLengths(text, Math.max(1, flr(separator)))
  return convertNumbers ? pieces.map(toNumberIfOne) : pieces
}

function inLengths(text: string, length: number): string[] {
  const pieces: string[] = []
  for (let start = 0; start < text.length; start += length) pieces.push(text.slice(start, start + length))
  return pieces
}

function toNumberIfOne(piece: string): string | number {
  const value = Number(piece)
  return piece.trim() !== "" && Number.isFinite(value) ? value : piece
}
