import type { Bitmap } from "../bitmap"
import { across, along } from "../render/format"
import { Tilemap } from "../tilemap"

/** A map's cells in the order in which a `Tilemap` holds them, so that loading is one copy. */
export interface Grid {
  cols: number
  rows: number
  cells: Buffer
  highest: number
}

/**
 * `tiles` has a byte a cell, row by row.
 * @bake
 */
export function packGrid(tiles: Buffer, cols: number, rows: number): Grid {
  const cells = Buffer.alloc(cols * rows)
  let highest = 0
  for (let ty = 0; ty < rows; ty++)
    for (let tx = 0; tx < cols; tx++) {
      const tile = tiles[ty * cols + tx]
      cells[across(tx, ty) * along(cols, rows) + along(tx, ty)] = tile
      if (tile > highest) highest = tile
    }
  return { cols, rows, cells, highest }
}

export function tilemapOf(tileset: Bitmap, grid: Grid): Tilemap {
  const map = new Tilemap(tileset, grid.cols, grid.rows)
  map.cells.blitAt(0, grid.cells, 0, grid.cells.length)
  map.highest = grid.highest
  return map
}
