import type { RunningGame } from "../../src/testing/game"

/** One that scrolls sideways, one for which the renderer swaps x and y, and a mono one. */
export const BOARDS = ["picopad", "picosystem", "pico-ssd1306"]

export type Pixels = (x: number, y: number) => number

/** The first few places in the top left 128x64 pixels where the screen is not as expected. */
export function differences(game: RunningGame, board: string, expected: Pixels) {
  const picture = game.picture()
  const found = []
  for (let y = 0; y < 64; y++)
    for (let x = 0; x < 128; x++) {
      const color = board === "pico-ssd1306" ? (expected(x, y) & 0x8410 ? 0xffff : 0) : expected(x, y)
      const shown = picture[y * game.width + x]
      if (shown !== color) found.push(`${x},${y} is ${shown.toString(16)}, not ${color.toString(16)}`)
    }
  return found.slice(0, 4)
}

const BAYER = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5]

export function isDithered(x: number, y: number, level: number) {
  return BAYER[(y & 3) * 4 + (x & 3)] < level
}
