// A second copy of small art that has few colours, with four bits a pixel. It uses no native, so that the build can run it.
import { isMono } from "#board"
import type { Color } from "../color"
import { across, along, maskColumnBytes } from "./format"
import type { PixelSource } from "./pack"

const MOST_COLORS = 16
const LARGEST_SIDE = 32

export interface IndexedArt {
  /** Equal for all art that has the same colours in the same order. */
  key: string
  /** Red, green and blue for each index. */
  palette: Buffer
  /** For each frame: its indices, laid out as a mask is and 0 where transparent, and then a bit a pixel that is drawn. */
  data: Buffer
  indexBytes: number
  frameBytes: number
}

/** Packs frames of this upright size, which stand side by side in the source. */
export function packIndexed(
  source: PixelSource,
  frames: number,
  width: number,
  height: number,
  listed: Color[],
): IndexedArt | undefined {
  if (isMono || frames === 0 || width > LARGEST_SIDE || height > LARGEST_SIDE) return undefined
  const colors = listed.filter((color, index) => listed.indexOf(color) === index)
  if (colors.length > MOST_COLORS) return undefined
  const columns = along(width, height)
  const rows = across(width, height)
  const stride = maskColumnBytes(rows)
  const shapeStride = (rows + 7) >> 3
  const indexBytes = columns * stride
  const frameBytes = indexBytes + columns * shapeStride
  const data = Buffer.alloc(frames * frameBytes)
  for (let frame = 0; frame < frames; frame++)
    for (let column = 0; column < columns; column++)
      for (let row = 0; row < rows; row++) {
        const color = source(frame * width + along(column, row), across(column, row))
        if (color === undefined) continue
        data[frame * frameBytes + column * stride + (row >> 1)] |= colors.indexOf(color) << (4 * (row & 1))
        data[frame * frameBytes + indexBytes + column * shapeStride + (row >> 3)] |= 1 << (row & 7)
      }
  return { key: keyOf(colors), palette: paletteOf(colors), data, indexBytes, frameBytes }
}

function keyOf(colors: Color[]): string {
  let key = ""
  for (const color of colors) key += `${color & 0xffff} `
  return key
}

function paletteOf(colors: Color[]): Buffer {
  const palette = Buffer.alloc(3 * MOST_COLORS)
  for (let index = 0; index < colors.length; index++) {
    palette[3 * index] = (colors[index] >> 11) << 3
    palette[3 * index + 1] = (colors[index] >> 5) << 2
    palette[3 * index + 2] = colors[index] << 3
  }
  return palette
}
