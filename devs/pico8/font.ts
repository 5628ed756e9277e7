// Letters of 3x5 pixels in cells of 4x6, and a few symbols of 7x5 in cells twice as wide.
import { type Image, imageView } from "#drivers/natives"

export const LINE_HEIGHT = 6

/** From the space to the tilde, without the small letters. */
const LETTERS = [
  // The space and !"#$%&'()*+,-./
  "... .#. #.# #.# .## #.. .#. .#. ..# #.. #.# ... ... ... ... ..#",
  "... .#. #.# ### ##. ..# #.# .#. .#. .#. .#. .#. ... ... ... ..#",
  "... .#. ... #.# .#. .#. .#. ... .#. .#. #.# ### ... ### ... .#.",
  "... ... ... ### .## #.. #.# ... .#. .#. ... .#. .#. ... ... #..",
  "... .#. ... #.# ##. ..# .## ... ..# #.. ... ... #.. ... .#. #..",
  // 0123456789:;<=>?
  "### .#. ##. ##. #.# ### .## ### ### ### ... ... ..# ... #.. ##.",
  "#.# ##. ..# ..# #.# #.. #.. ..# #.# #.# .#. .#. .#. ### .#. ..#",
  "#.# .#. .#. .#. ### ##. ### .#. ### ### ... ... #.. ... ..# .#.",
  "#.# .#. #.. ..# ..# ..# #.# .#. #.# ..# .#. .#. .#. ### .#. ...",
  "### ### ### ##. ..# ##. ### .#. ### ##. ... #.. ..# ... #.. .#.",
  // @ABCDEFGHIJKLMNO
  "### .#. ##. .## ##. ### ### .## #.# ### ..# #.# #.. #.# ##. .#.",
  "#.# #.# #.# #.. #.# #.. #.. #.. #.# .#. ..# #.# #.. ### #.# #.#",
  "#.# ### ##. #.. #.# ##. ##. #.# ### .#. ..# ##. #.. ### #.# #.#",
  "#.. #.# #.# #.. #.# #.. #.. #.# #.# .#. #.# #.# #.. #.# #.# #.#",
  "### #.# ##. .## ##. ### #.. .## #.# ### .#. #.# ### #.# #.# .#.",
  // PQRSTUVWXYZ[\]^_
  "##. .#. ##. .## ### #.# #.# #.# #.# #.# ### .## #.. ##. .#. ...",
  "#.# #.# #.# #.. .#. #.# #.# #.# #.# #.# ..# .#. #.. .#. #.# ...",
  "##. #.# ##. .#. .#. #.# #.# ### .#. .#. .#. .#. .#. .#. ... ...",
  "#.. ### #.# ..# .#. #.# #.# ### #.# .#. #.. .#. ..# .#. ... ...",
  "#.. ..# #.# ##. .#. ### .#. #.# #.# .#. ### .## ..# ##. ... ###",
  // `{|}~ and the box that stands for any other character
  "#.. .## .#. ##. ... ###",
  ".#. .#. .#. .#. .## ###",
  "... #.. .#. ..# ##. ###",
  "... .#. .#. .#. ... ###",
  "... .## .#. ##. ... ###",
]

const SYMBOL_CHARACTERS = "←→↑↓Ⓞ❎♥★"
const SYMBOLS = [
  "..#.... ....#.. ...#... ...#... .#####. .#####. .##.##. ...#...",
  ".##.... ....##. ..###.. ...#... ###.### ##.#.## ####### #######",
  "####### ####### .#####. .#####. ##.#.## ###.### .#####. .#####.",
  ".##.... ....##. ...#... ..###.. ###.### ##.#.## ..###.. ..###..",
  "..#.... ....#.. ...#... ...#... .#####. .#####. ...#... .##.##.",
]

const letters = toColumns(LETTERS)
const symbols = toColumns(SYMBOLS)
const SMALL_LETTERS = 26
const BOX = 0x7f - 0x20 - SMALL_LETTERS

/**
 * A byte for each column of each band of five rows.
 * @bake
 */
function toColumns(rows: string[]): Buffer {
  const columns = Buffer.alloc((rows.length / 5) * 64)
  for (let y = 0; y < rows.length; y++)
    for (let x = 0; x < rows[y].length; x++) if (rows[y][x] === "#") columns[Math.floor(y / 5) * 64 + x] |= 1 << (y % 5)
  return columns
}

/** One line of text as a 1-bit image, with a blank column after it so that it is never empty. */
export function typeset(text: string): Image {
  const columns = Buffer.alloc(text.length * 8 + 1)
  let width = 0
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i)
    const symbol = code > 0x7f ? SYMBOL_CHARACTERS.indexOf(text[i]) : -1
    if (symbol >= 0) columns.blitAt(width, symbols, symbol * 8, 8)
    else columns.blitAt(width, letters, letterOf(code) * 4, 4)
    width += symbol >= 0 ? 8 : 4
  }
  return imageView(width + 1, 5, 1, columns, 0).clone()
}

function letterOf(code: number): number {
  if (code < 0x20 || code > 0x7e) return BOX
  return code <= 0x60 ? code - 0x20 : code <= 0x7a ? code - 0x40 : code - 0x20 - SMALL_LETTERS
}
