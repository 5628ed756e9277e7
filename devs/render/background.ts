// Draws the ground onto the canvas, which every rectangle begins with.
import { isMono } from "#board"
import { idiv } from "#drivers/natives"
import { canvas, clearRect, overlay, workspace } from "./canvas"
import { columnBytes, PIXEL_SHIFT } from "./format"
import { backdrop, ground } from "./ground"

export function drawBackground(): void {
  const { width, height } = canvas
  const { data, offset } = canvas.surface
  const stride = columnBytes(height)
  const x = canvas.left - ground.left
  const y = canvas.top - ground.top
  // The part of the canvas that the map covers.
  const left = x < 0 ? -x : 0
  const top = y < 0 ? -y : 0
  const right = x + width > ground.width ? ground.width - x : width
  const bottom = y + height > ground.height ? ground.height - y : height

  if (right - left !== width || bottom - top !== height) backdrop.spread(data, offset, offset + width * stride)
  if (right <= left || bottom <= top) return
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
  else overlayTiles(cell, tileLeft, tileTop, right, bottom)
}

/**
 * ORs tiles onto a cleared canvas, from the one whose corner is at left, top.
 * @brief
 * @inline
 */
function overlayTiles(firstCell: number, left: number, top: number, right: number, bottom: number): void {
  const step = ground.tileHeight << PIXEL_SHIFT
  const end = bottom << PIXEL_SHIFT
  for (let y = top << PIXEL_SHIFT; y < end; y += step, firstCell += ground.columns)
    for (let x = left, cell = firstCell; x < right; x += ground.tileWidth, cell++)
      overlay(ground.images[ground.cells[cell]], x, y)
}

/**
 * For a canvas that lies within one row of tiles. There a run of flat tiles is a run of equal bytes, however thin the
 * canvas, and can be copied from one of them.
 * @brief
 */
function copyRow(cell: number, x: number, y: number, right: number): void {
  const { data, offset } = canvas.surface
  const copy = data.blitAt
  const stride = canvas.height * 2
  const longestRun = idiv(ground.tileHeight, canvas.height)
  while (x < right) {
    const value = ground.cells[cell]
    let run = 1
    if (ground.isFlat[value] || canvas.height === ground.tileHeight) {
      run = ground.map!.runAt(cell)
      if (run > longestRun) run = longestRun
      const start = x < 0 ? 0 : x
      const end = x + run * ground.tileWidth < right ? x + run * ground.tileWidth : right
      copy(offset + start * stride, ground.sources[value], (start - x) * stride, (end - start) * stride)
    } else overlay(ground.images[value], x, y << PIXEL_SHIFT)
    cell += run
    x += run * ground.tileWidth
  }
}

/**
 * The same as `drawBackground`, in fewer steps, for a sprite's rectangle on the workspace. Most lie on four tiles.
 * @inline
 */
export function drawSmallBackground(bytes: number): void {
  if (ground.coversView) {
    const { cells, images, tileWidth, tileHeight } = ground
    const x = canvas.left - ground.left
    const y = canvas.top - ground.top
    const column = idiv(x, tileWidth)
    const row = idiv(y, tileHeight)
    const upper = row * ground.columns + column
    const left = column * tileWidth - x
    const top = row * tileHeight - y
    const middleX = left + tileWidth
    const middleY = top + tileHeight
    if (((middleX + tileWidth - canvas.width) | (middleY + tileHeight - canvas.height)) < 0) {
      workspace.fillAt(0, bytes, 0)
      overlayTiles(upper, left, top, canvas.width, canvas.height)
    } else {
      const lower = upper + ground.columns
      if (ground.hasFlatTiles && areFourAlike(upper, lower)) repeatTile(cells[upper], bytes)
      else {
        workspace.fillAt(0, bytes, 0)
        overlay(images[cells[upper]], left, top << PIXEL_SHIFT)
        overlay(images[cells[upper + 1]], middleX, top << PIXEL_SHIFT)
        overlay(images[cells[lower]], left, middleY << PIXEL_SHIFT)
        overlay(images[cells[lower + 1]], middleX, middleY << PIXEL_SHIFT)
      }
    }
  } else if (ground.width === 0) backdrop.spread(workspace, 0, bytes)
  else drawBackground()
}

function areFourAlike(upper: number, lower: number): boolean {
  const { cells } = ground
  const value = cells[upper]
  return value === cells[lower + 1] && value === cells[upper + 1] && value === cells[lower] && ground.isFlat[value]
}

/** @brief */
function repeatTile(value: number, bytes: number): void {
  for (let at = 0; at < bytes; at += ground.tileBytes) workspace.blitAt(at, ground.sources[value], 0, bytes)
}
