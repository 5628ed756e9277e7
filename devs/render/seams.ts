// Where the ground's rows of tiles differ from the rows above them, worked out once for the columns around the view.
import { breathe } from "#drivers/fibers"
import { ground, KEPT_SEAMS } from "./ground"

/** Seams begin and end at multiples of this many columns, so that they last while the view moves a little. */
const BLOCK = 8
const NONE: number[] = []

/** The top edge of one row of tiles. */
export interface Seam {
  row: number
  firstColumn: number
  /** Each run of equal cells that are unlike the cells above: its first column, then its end. */
  changes: number[]
  /** The columns of the row's textured tiles. */
  textured: number[]
}

/**
 * The seam of `row`, over at least `count` columns from `column`. `count` must not change while the ground is the same.
 * @inline
 */
export function seamAt(row: number, column: number, count: number): Seam {
  const seam = ground.seams[row & (KEPT_SEAMS - 1)]
  if (seam && seam.row === row && seam.firstColumn === (column & -BLOCK)) return seam
  return (ground.seams[row & (KEPT_SEAMS - 1)] = findSeam(row, column & -BLOCK, count + BLOCK - 1))
}

/** @brief */
function findSeam(row: number, firstColumn: number, count: number): Seam {
  breathe()
  const { cells, columns, isFlat } = ground
  const start = row * columns
  const end = start + Math.min(firstColumn + count, columns)
  const changes: number[] = []
  const textured: number[] = []
  for (let cell = start + firstColumn; cell < end && row > 0; cell++) {
    const value = cells[cell]
    if (value === cells[cell - columns]) continue
    changes.push(cell - start)
    while (cell + 1 < end && cells[cell + 1] === value && cells[cell + 1 - columns] !== value) cell++
    changes.push(cell + 1 - start)
  }
  if (ground.hasTexturedTiles)
    for (let cell = start + firstColumn; cell < end; cell++) if (!isFlat[cells[cell]]) textured.push(cell - start)
  return {
    row,
    firstColumn,
    changes: changes.length > 0 ? changes : NONE,
    textured: textured.length > 0 ? textured : NONE,
  }
}
