import { imageView } from "#drivers/natives"
import { isPlainPalette } from "./palette"
import { columnBytes, Cutout } from "./picture"
import { drawMasked, target } from "./screen"
import { addStamp, drawStamp, FLIP_X, FLIP_Y } from "./stamps"
import { stretchPixels } from "./stretch"

const SHEET_SIZE = 128

/** Draws a sprite, or the block of `width` by `height` sprites that starts with it. They may be fractions. */
export function spr(sprite: number, x = 0, y = 0, width = 1, height = 1, flipX = false, flipY = false): void {
  if (!(sprite >= 0 && sprite < 256)) return
  const flips = (flipX ? FLIP_X : 0) | (flipY ? FLIP_Y : 0)
  const left = Math.floor(x) - target.x
  const top = Math.floor(y) - target.y
  if (width === 1 && height === 1) drawStamp(sprite | flips, left, top)
  else drawBlock(sprite | 0, left, top, width, height, flips)
}

function drawBlock(first: number, left: number, top: number, width: number, height: number, flips: number): void {
  const firstColumn = first & 15
  const firstRow = first >> 4
  if (width !== (width | 0) || height !== (height | 0)) {
    const part = cutOut(firstColumn * 8, firstRow * 8, Math.floor(width * 8), Math.floor(height * 8), flips)
    if (part) drawMasked(part.bits, part.mask, left, top)
    return
  }
  const columns = Math.min(width, 16 - firstColumn)
  const rows = Math.min(height, 16 - firstRow)
  for (let row = 0; row < rows; row++) {
    const y = top + (flips & FLIP_Y ? height - 1 - row : row) * 8
    const variant = first + row * 16 + flips
    for (let column = 0; column < columns; column++)
      drawStamp(variant + column, left + (flips & FLIP_X ? width - 1 - column : column) * 8, y)
  }
}

/** Draws a rectangle of the sprite sheet, in pixels, stretched to `width` by `height`. A negative size flips it. */
export function sspr(
  sheetX: number,
  sheetY: number,
  sheetWidth: number,
  sheetHeight: number,
  x: number,
  y: number,
  width = sheetWidth,
  height = sheetHeight,
  flipX = false,
  flipY = false,
): void {
  const across = Math.floor(width)
  const down = Math.floor(height)
  if (across === 0 || down === 0) return
  const flips = (flipX !== across < 0 ? FLIP_X : 0) | (flipY !== down < 0 ? FLIP_Y : 0)
  const part = cutOut(Math.floor(sheetX), Math.floor(sheetY), Math.floor(sheetWidth), Math.floor(sheetHeight), flips)
  if (!part) return
  const left = Math.floor(x) + Math.min(across, 0) - target.x
  const top = Math.floor(y) + Math.min(down, 0) - target.y
  drawStretched(part, left, top, Math.abs(across), Math.abs(down))
}

/** Copies a rectangle of the sheet, in the current palette. An empty one gives nothing. */
function cutOut(left: number, top: number, width: number, height: number, flips: number): Cutout | undefined {
  if (width <= 0 || height <= 0) return undefined
  const bytes = width * columnBytes(height)
  const part = new Cutout(width, height, Buffer.alloc(bytes), Buffer.alloc(bytes >> 2))
  // From here on, the rectangle is of the sheet as it would be if all of it were flipped.
  const mirror = (flips & FLIP_X ? 0x0f : 0) | (flips & FLIP_Y ? 0xf0 : 0)
  const fromX = flips & FLIP_X ? SHEET_SIZE - left - width : left
  const fromY = flips & FLIP_Y ? SHEET_SIZE - top - height : top
  const endX = Math.min(fromX + width, SHEET_SIZE)
  const endY = Math.min(fromY + height, SHEET_SIZE)
  for (let y = Math.max(fromY, 0) & ~7; y < endY; y += 8)
    for (let x = Math.max(fromX, 0) & ~7; x < endX; x += 8)
      addStamp(part, ((y * 2 + (x >> 3)) ^ mirror) | flips, x - fromX, y - fromY)
  part.clearPadding()
  return part
}

function drawStretched(part: Cutout, x: number, y: number, width: number, height: number): void {
  if (width === part.mask.width && height === part.mask.height) return drawMasked(part.bits, part.mask, x, y)
  const left = Math.max(x, 0)
  const top = Math.max(y, 0)
  const shownWidth = Math.min(x + width, target.width) - left
  const shownHeight = Math.min(y + height, target.height) - top
  if (shownWidth <= 0 || shownHeight <= 0) return
  // Stretching leaves out colour 0, so where a palette draws that, the shape goes first.
  if (!isPlainPalette()) {
    const shape = imageView(shownWidth, shownHeight, 1, Buffer.alloc(shownWidth * ((shownHeight + 7) >> 3)), 0)
    stretchPixels(shape, part.mask, x - left, y - top, width, height)
    target.colors.drawTransparentImage(shape, left, top, 0)
  }
  stretchPixels(target.colors, part.colors, x, y, width, height)
}
