import { isMono } from "#board"
import type { Color } from "../color"
import { canvas, fillRect, Swatch } from "../render/canvas"

/** Up to this width, a copy for each column is quicker than the renderer's own fill. */
const NARROW = 5

const ink = new Swatch()

/**
 * Fills a box of the canvas, clipped. It suits the dots and thin spans that shapes are made of.
 * @brief
 */
export function paintBox(left: number, top: number, right: number, bottom: number, color: Color): void {
  if (isMono || right - left > NARROW) return fillRect(left, top, right - left, bottom - top, color)
  const { width, height } = canvas
  if (top < 0) top = 0
  if (bottom > height) bottom = height
  if (bottom <= top) return
  const { data, offset } = canvas.surface
  const stride = height * 2
  const bytes = (bottom - top) * 2
  const end = offset + (right < width ? right : width) * stride
  ink.mix(color)
  for (let at = offset + (left > 0 ? left * stride : 0) + top * 2; at < end; at += stride)
    ink.spread(data, at, at + bytes)
}
