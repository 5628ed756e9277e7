// Where the ground's rows of tiles differ from the rows above them, worked out once for the columns around the view.
import { breathe } from "#drivers/fibers"
import { idiv } from "#drivers/natives"
import { VIEW_WIDTH } from "./format"
import { ground } from "./ground"

/** Rows are kept at their number modulo this. The place after them holds one whole row. */
const KEPT_ROWS = 64
/** What is kept starts at a multiple of this many columns, so that it lasts while the view moves a little. */
const BLOCK = 8
const NONE: number[] = []

/** Runs of equal cells, as three numbers each: the first column, the end, and the value. */
export type Runs = number[]

let firstColumn = 0
/** By place: the row that is kept there, its runs, and the columns of its textured tiles. */
let keptRows: number[] = []
const keptRuns: Runs[] = []
const keptTextured: number[][] = []

export function forgetSeams(): void {
  keptRows = []
}

/** For when a cell of this row has changed. */
export function forgetSeamsOf(row: number): void {
  keptRows[row & (KEPT_ROWS - 1)] = keptRows[(row + 1) & (KEPT_ROWS - 1)] = keptRows[KEPT_ROWS] = -1
}

/** Names the first column in view. */
export function seekSeams(column: number): void {
  if ((column & -BLOCK) !== firstColumn) forgetSeams()
  firstColumn = column & -BLOCK
}

/**
 * The cells of a row that are unlike those above them.
 * @inline
 */
export function changesAt(row: number): Runs {
  const place = row & (KEPT_ROWS - 1)
  if (keptRows[place] !== row) keep(place, row)
  return keptRuns[place]
}

export function wholeRow(row: number): Runs {
  if (keptRows[KEPT_ROWS] !== row) keep(KEPT_ROWS, row)
  return keptRuns[KEPT_ROWS]
}

export function texturedColumns(row: number): number[] {
  changesAt(row)
  return keptTextured[row & (KEPT_ROWS - 1)]
}

/** @brief */
function keep(place: number, row: number): void {
  breathe()
  const { cells, columns, isFlat } = ground
  const start = row * columns
  const end = start + Math.min(firstColumn + idiv(VIEW_WIDTH, ground.tileWidth) + 1 + BLOCK, columns)
  const isWhole = place === KEPT_ROWS
  const runs: Runs = []
  for (let cell = start + firstColumn; cell < end; cell++) {
    const value = cells[cell]
    if (value === cells[cell - columns] && !isWhole) continue
    const first = cell
    while (cell + 1 < end && cells[cell + 1] === value) cell++
    runs.push(first - start, cell + 1 - start, value)
  }
  const textured: number[] = []
  if (ground.hasTexturedTiles)
    for (let cell = start + firstColumn; cell < end; cell++) if (!isFlat[cells[cell]]) textured.push(cell - start)
  keptRows[place] = row
  keptRuns[place] = runs.length > 0 ? runs : NONE
  keptTextured[place] = textured.length > 0 ? textured : NONE
}
