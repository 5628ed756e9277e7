// Patterns in 15 colours, with no flat tile among them for a renderer to skip.
export interface Art {
  width: number
  height: number
  frames: number
  shade: number
  isRound: boolean
}

export const TILE = 16
export const TILES: Art = { width: TILE, height: TILE, frames: 10, shade: 0, isRound: false }
export const BALL: Art = { width: 16, height: 16, frames: 2, shade: 7, isRound: true }
export const STATUS_BAR: Art = { width: 120, height: 12, frames: 1, shade: 3, isRound: false }

/** 0xRRGGBB. The first stands for transparency. */
export const COLORS = [
  0x000000, 0x203048, 0x385870, 0x5888a0, 0x88c0c8, 0x284828, 0x487838, 0x80b050, 0xc8d878, 0x583020, 0x985030,
  0xd88848, 0xf8c880, 0xb03858, 0xe878a0, 0xf8f8f0,
]

/** An index into `COLORS`. */
export function colorAt(art: Art, frame: number, x: number, y: number): number {
  const dx = 2 * x + 1 - art.width
  const dy = 2 * y + 1 - art.height
  if (art.isRound && dx * dx + dy * dy > art.width * art.height) return 0
  return 1 + ((art.shade + 3 * frame + ((x * (frame + 1) + (x ^ y)) & 3) + (y >> 3)) % 15)
}
