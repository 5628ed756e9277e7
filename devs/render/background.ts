// Draws the ground onto the canvas, which every rectangle begins with.
import { isMono } from "#board"
import { idiv } from "#drivers/natives"
import { canvas, clearRect, overlay, workspace } from "./canvas"
import { columnBytes, PIXEL_SHIFT } from "./format"
import { backdrop, ground } from "./ground"

/** Draws at least the columns from `left` up to `right`, and may spoil others. */
export function drawBackground(left: number, right: number): void {
  const { height } = canvas
  const { data, offset } = canvas.surface
  const stride = columnBytes(height)
  const x = canvas.left - ground.left
  const y = canvas.top - ground.top
  let top = 0
  let bottom = height

  if (!ground.coversView) {
    backdrop.spread(data, offset + left * stride, offset + right * stride)
    // What is left to draw is the part that the map covers.
    if (x + left < 0) left = -x
    if (x + right > ground.width) right = ground.width - x
    if (y < 0) top = -y
    if (y + bottom > ground.height) bottom = ground.height - y
    if (right <= left || bottom <= top) return
  }
  if (bottom - top === height) data.fillAt(offset + left * stride, (right - left) * stride, 0)
  else clearRect(left, top, right - left, bottom - top)

  const column = idiv(x + left, ground.tileWidth)
  const row = idiv(y + top, ground.tileHeight)
  const cell = row * ground.columns + column
  const tileLeft = column * ground.tileWidth - x
  const tileTop = row * ground.tileHeight - y
  const isInOneRow = tileTop <= 0 && tileTop + ground.tileHeight >= height
  if (!isMono && isInOneRow && (ground.hasFlatTiles || height === ground.tileHeight))
    copyRow(cell, tileLeft, tileTop, right)
  else if (bottom - top > right - left) overlayByColumn(cell, tileLeft, tileTop, right, bottom)
  else overlayByRow(cell, tileLeft, tileTop, right, bottom)
}

/**
 * ORs tiles onto a cleared canvas, from the one whose corner is at left, top.
 * @brief
 * @inline
 */
function overlayByRow(firstCell: number, left: number, top: number, right: number, bottom: number): void {
  const step = ground.tileHeight << PIXEL_SHIFT
  const end = bottom << PIXEL_SHIFT
  for (let y = top << PIXEL_SHIFT; y < end; y += step, firstCell += ground.columns)
    for (let x = left, cell = firstCell; x < right; x += ground.tileWidth, cell++)
      overlay(ground.images[ground.cells[cell]], x, y)
}

/**
 * The same for a tall canvas, where the other order would start a loop for every tile.
 * @brief
 */
function overlayByColumn(firstCell: number, left: number, top: number, right: number, bottom: number): void {
  const step = ground.tileHeight << PIXEL_SHIFT
  const end = bottom << PIXEL_SHIFT
  for (let x = left; x < right; x += ground.tileWidth, firstCell++)
    for (let y = top << PIXEL_SHIFT, cell = firstCell; y < end; y += step, cell += ground.columns)
      overlay(ground.images[ground.cells[cell]], x, y)
}

/**
 * For a canvas that lies within one row of tiles. There a whole tile, or any part of a flat one, is one run of bytes.
 * @brief
 */
function copyRow(cell: number, x: number, y: number, right: number): void {
  const { data, offset } = canvas.surface
  const copy = data.blitAt
  const stride = canvas.height * 2
  const isWhole = canvas.height === ground.tileHeight
  for (; x < right; x += ground.tileWidth, cell++) {
    const value = ground.cells[cell]
    if (isWhole || ground.isFlat[value]) {
      const start = x < 0 ? 0 : x
      const end = x + ground.tileWidth < right ? x + ground.tileWidth : right
      copy(offset + start * stride, ground.sources[value], (start - x) * stride, (end - start) * stride)
    } else overlay(ground.images[value], x, y << PIXEL_SHIFT)
  }
}

/**
 * The same as `drawBackground`, in fewer steps, for a sprite's rectangle on the workspace. Most lie on four tiles.
 * @inline
 */
export function drawSmallBackground(): void {
  if (ground.coversView) {
    const { cells, images, tileWidth, tileHeight } = ground
    const x = canvas.left - ground.left
    const y = canvas.top - ground.top
    const column = idiv(x, tileWidth)
    const row = idiv(y, tileHeight)
    const upper = row * ground.columns + column
    const left = column * tileWidth - x
    const top = row * tileHeight - y
    if (left + ground.pairWidth < canvas.width || top + ground.pairHeight < canvas.height) {
      workspace.fillAt(0, canvas.bytes, 0)
      overlayByRow(upper, left, top, canvas.width, canvas.height)
      return
    }
    const lower = upper + ground.columns
    const first = cells[upper]
    const last = cells[lower + 1]
    if (first === last && ground.isFlat[first] && first === cells[upper + 1] && first === cells[lower])
      return repeatTile(ground.sources[first])
    const upperY = top << PIXEL_SHIFT
    const lowerY = (top + tileHeight) << PIXEL_SHIFT
    workspace.fillAt(0, canvas.bytes, 0)
    overlay(images[first], left, upperY)
    overlay(images[cells[upper + 1]], left + tileWidth, upperY)
    overlay(images[cells[lower]], left, lowerY)
    overlay(images[last], left + tileWidth, lowerY)
  } else if (ground.width) drawBackground(0, canvas.width)
  else backdrop.spread(workspace, 0, canvas.bytes)
}

/**
 * @brief
 * @inline
 */
function repeatTile(source: Buffer): void {
  let at = 0
  do workspace.blitAt(at, source, 0, ground.tileBytes)
  while ((at += ground.tileBytes) < canvas.bytes)
}
