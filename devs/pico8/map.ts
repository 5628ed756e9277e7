import { drawCached } from "./map-cache"
import { cells, flags, MAP_HEIGHT, MAP_WIDTH } from "./memory"
import { target } from "./screen"
import { drawStamp } from "./stamps"

/** Up to this many cells are quicker to draw one by one. */
const FEW_CELLS = 24
const rowOfCells = Buffer.alloc(MAP_WIDTH)

// There is memory for one cache. It goes to the call that showed the most cells in the last frame, known by its turn.
let turn = 0
let cachedTurn = 0
let largestTurn = 0
let largest = 0

/**
 * Draws `columns` by `rows` cells of the map, with cell (`column`, `row`) at (x, y). Sprite 0 is left out. With
 * `layers`, so is every sprite that has none of those flags.
 */
export function map(column = 0, row = 0, x = 0, y = 0, columns = MAP_WIDTH, rows = MAP_HEIGHT, layers = 0): void {
  const firstColumn = Math.floor(column)
  const firstRow = Math.floor(row)
  // Where cell (0, 0) would be.
  const mapX = Math.floor(x) - target.x - firstColumn * 8
  const mapY = Math.floor(y) - target.y - firstRow * 8
  const left = Math.max(firstColumn, 0, -mapX >> 3)
  const top = Math.max(firstRow, 0, -mapY >> 3)
  const right = Math.min(firstColumn + Math.floor(columns), MAP_WIDTH, (target.width + 7 - mapX) >> 3)
  const bottom = Math.min(firstRow + Math.floor(rows), MAP_HEIGHT, (target.height + 7 - mapY) >> 3)
  if (right <= left || bottom <= top) return

  if (winsCache((right - left) * (bottom - top)))
    return drawCached(left, top, right, bottom, layers, mapX + left * 8, mapY + top * 8)
  for (let cellY = top; cellY < bottom; cellY++) drawRow(cellY, left, right, layers, mapX, mapY + cellY * 8)
}

function drawRow(row: number, left: number, right: number, layers: number, x: number, y: number): void {
  cells.read(row * MAP_WIDTH, rowOfCells)
  for (let column = left; column < right; column++) {
    const sprite = rowOfCells[column]
    if (sprite && (!layers || flags[sprite] & layers)) drawStamp(sprite, x + column * 8, y)
  }
}

function winsCache(count: number): boolean {
  if (count <= FEW_CELLS) return false
  const wins = turn === cachedTurn
  // A head start, or two maps of a size would take the cache from each other as they scroll.
  const claim = wins ? count + (count >> 2) : count
  if (claim > largest) {
    largest = claim
    largestTurn = turn
  }
  turn++
  return wins
}

export function endMapFrame(): void {
  cachedTurn = largestTurn
  turn = largestTurn = largest = 0
}
