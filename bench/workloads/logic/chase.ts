// Each turn floods a grid with distances from a runner, and three guards step downhill.
import { sleep } from "@devicescript/core"

const COLS = 12
const ROWS = 9
const TURNS = 8
const UNREACHED = 99

interface Cell {
  col: number
  row: number
}

const STEPS: Cell[] = [
  { col: 1, row: 0 },
  { col: 0, row: 1 },
  { col: -1, row: 0 },
  { col: 0, row: -1 },
]

class Grid {
  private readonly values: number[] = []

  constructor(value: number) {
    for (let i = 0; i < COLS * ROWS; i++) this.values.push(value)
  }

  at(col: number, row: number): number {
    return this.values[row * COLS + col]
  }

  put(col: number, row: number, value: number): void {
    this.values[row * COLS + col] = value
  }
}

const walls = new Grid(0)
for (let row = 1; row < ROWS; row += 2)
  for (let col = 0; col < COLS; col++) if ((col + row) % 4 > 0) walls.put(col, row, 1)

function isOpen(col: number, row: number): boolean {
  return col >= 0 && col < COLS && row >= 0 && row < ROWS && walls.at(col, row) === 0
}

function distancesFrom(start: Cell): Grid {
  const distances = new Grid(UNREACHED)
  const queue = [start]
  distances.put(start.col, start.row, 0)
  for (let next = 0; next < queue.length; next++) {
    const from = queue[next]
    for (const step of STEPS) {
      const col = from.col + step.col
      const row = from.row + step.row
      if (!isOpen(col, row) || distances.at(col, row) !== UNREACHED) continue
      distances.put(col, row, distances.at(from.col, from.row) + 1)
      queue.push({ col, row })
    }
  }
  return distances
}

function approach(guard: Cell, distances: Grid): void {
  for (const step of STEPS) {
    const col = guard.col + step.col
    const row = guard.row + step.row
    if (isOpen(col, row) && distances.at(col, row) < distances.at(guard.col, guard.row)) {
      guard.col = col
      guard.row = row
      return
    }
  }
}

const runner: Cell = { col: 0, row: 0 }
const guards: Cell[] = [
  { col: 11, row: 8 },
  { col: 0, row: 8 },
  { col: 6, row: 4 },
]
let gap = 0

for (let turn = 0; turn < TURNS; turn++) {
  runner.col++
  const distances = distancesFrom(runner)
  for (const guard of guards) {
    approach(guard, distances)
    gap += distances.at(guard.col, guard.row)
  }
  await sleep(0)
}
console.log(`gap ${gap}, first guard at ${guards[0].col},${guards[0].row}`)
