// Art of every kind that the renderer treats apart, and the module that gives it to churn/main.ts.
export interface Art {
  rows: string[]
  frames: number
}

export const COLORS: Record<string, number> = { a: 0, b: 0xffff, c: 0xf800, d: 0x2345, e: 0x07e1, f: 0x8a5c }
export const LETTERS = "0Ag|W_. é"

let state = 1
const pick = (text: string) => text[(state = (state * 48271) % 2147483647) % text.length]

/** Each frame is drawn at random from its own characters. A dot is transparent. */
function art(width: number, height: number, ...frames: string[]): Art {
  const row = () => frames.map(inks => Array.from({ length: width }, () => pick(inks)).join("")).join("")
  return { rows: Array.from({ length: height }, row), frames: frames.length }
}

const CUTOUT = "..abcdef"
const OPAQUE = "abcdef"

export const SPRITES = [
  art(70, 55, CUTOUT),
  art(45, 41, "c", "."),
  art(37, 30, OPAQUE),
  art(16, 16, CUTOUT, CUTOUT, OPAQUE),
  art(7, 5, CUTOUT, "e"),
  art(13, 19, ".b", "."),
  art(1, 1, "b"),
]
export const UNBAKED = art(5, 4, CUTOUT, OPAQUE)
export const TILESETS = [
  art(16, 16, OPAQUE, OPAQUE, OPAQUE, OPAQUE),
  art(16, 16, "c", "d", "e", "."),
  art(16, 16, ".", "d", "f", OPAQUE, CUTOUT),
  art(12, 10, "b", "d", "a", OPAQUE),
  art(8, 8, OPAQUE, CUTOUT, "e"),
  art(9, 15, OPAQUE, OPAQUE, CUTOUT),
  art(32, 32, CUTOUT, CUTOUT, CUTOUT, CUTOUT, CUTOUT),
  art(7, 6, "c", "e", "."),
]

const bitmaps = (arts: Art[]) =>
  arts.map(({ rows, frames }) => `Bitmap.fromRows(${JSON.stringify(rows)}, COLORS, { frames: ${frames} })`).join(",\n")

export const ART_MODULE = `import { Bitmap } from "handcart"
export const COLORS: Record<string, number> = ${JSON.stringify(COLORS)}
export const LETTERS = ${JSON.stringify(LETTERS)}
export const UNBAKED = ${JSON.stringify(UNBAKED.rows)}
export const SPRITES = [${bitmaps(SPRITES)}]
export const TILESETS = [${bitmaps(TILESETS)}]
`
