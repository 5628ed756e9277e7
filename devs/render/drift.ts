// The panel cannot scroll along the renderer's y. When the view moves that way, only the ground's pixels that come out
// differently need repainting: textured tiles, and thin bands where unlike rows of flat tiles meet.
import { idiv, imageView } from "#drivers/natives"
import { damageShown, damaged, enqueue } from "./damage"
import { VIEW_WIDTH } from "./format"
import { ground } from "./ground"
import { view } from "./view"

const NARROWEST_TILE = 4
const ROW_BYTES = Math.ceil(VIEW_WIDTH / NARROWEST_TILE) + 1

/** Two rows of cells. Images can be compared natively, and Buffers cannot. */
const rowPair = Buffer.alloc(2 * ROW_BYTES)
const evenRow = imageView(ROW_BYTES, 8, 1, rowPair, 0)
const oddRow = imageView(ROW_BYTES, 8, 1, rowPair, ROW_BYTES)

export function damageDriftedGround(): void {
  const { tileWidth, tileHeight } = ground
  const { drift } = view
  const distance = Math.abs(drift)
  if (!ground.hasFlatTiles || distance > tileHeight || tileWidth < NARROWEST_TILE)
    return damageShown(ground.left, ground.top, ground.width, ground.height)

  // The part of the map that the view showed or shows.
  const left = Math.max(view.left - ground.left, 0)
  const right = Math.min(view.right - ground.left, ground.width)
  const top = Math.max(view.top - ground.top - (drift > 0 ? drift : 0), 0)
  const bottom = Math.min(view.bottom - ground.top + (drift < 0 ? distance : 0), ground.height)
  if (right <= left || bottom <= top) return
  const firstColumn = idiv(left, tileWidth)
  const columns = idiv(right - 1, tileWidth) + 1 - firstColumn
  const firstRow = idiv(top, tileHeight)
  const endRow = idiv(bottom - 1, tileHeight) + 1

  for (const value of ground.textured) damageTextured(value, firstColumn, columns, firstRow, endRow)
  if (top === 0) damageBoundary(0)
  if (bottom === ground.height) damageBoundary(endRow)
  damageUnlikeRows(firstColumn, columns, firstRow, endRow)
}

/** @brief */
function damageUnlikeRows(firstColumn: number, columns: number, firstRow: number, endRow: number): void {
  rowPair.fillAt(0, 2 * ROW_BYTES, 0)
  for (let row = firstRow; row < endRow; row++) {
    rowPair.blitAt((row & 1) * ROW_BYTES, ground.cells, row * ground.columns + firstColumn, columns)
    if (!evenRow.equals(oddRow) && row > firstRow) damageBoundary(row)
  }
}

/** The pixels that have crossed the top edge of this row of tiles. */
function damageBoundary(row: number): void {
  const edge = ground.top + row * ground.tileHeight
  const top = view.drift < 0 ? edge + view.drift : edge
  enqueue(ground.left, top, ground.left + ground.width, edge + edge + view.drift - top, false)
}

/** @brief */
function damageTextured(value: number, firstColumn: number, columns: number, firstRow: number, endRow: number): void {
  const { cells, tileWidth, tileHeight } = ground
  const end = endRow * ground.columns
  let cell = cells.indexOf(value, firstRow * ground.columns + firstColumn, end)
  while (cell >= 0 && !damaged.everything) {
    const row = idiv(cell, ground.columns)
    const column = cell - row * ground.columns
    if (column < firstColumn) cell += firstColumn - column
    else if (column >= firstColumn + columns) cell += ground.columns - column + firstColumn
    else {
      const run = Math.min(ground.map!.runAt(cell), ground.columns - column)
      damageShown(ground.left + column * tileWidth, ground.top + row * tileHeight, run * tileWidth, tileHeight)
      cell += run
    }
    cell = cells.indexOf(value, cell, end)
  }
}
