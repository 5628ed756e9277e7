// A player tries every swap on a board of gems and makes the best. Rows of three vanish, and new gems fall in.
import { sleep } from "@devicescript/core"

const SIZE = 6
const COLOURS = 5
const MOVES = 3
const EMPTY = -1

let seed = 23
function randomColour(): number {
  seed = (seed * 171 + 11) % 30269
  return seed % COLOURS
}

class Board {
  private readonly gems: number[] = []
  score = 0

  constructor() {
    for (let i = 0; i < SIZE * SIZE; i++) this.gems.push(randomColour())
  }

  at(col: number, row: number): number {
    return col < 0 || row < 0 || col >= SIZE || row >= SIZE ? EMPTY : this.gems[row * SIZE + col]
  }

  put(col: number, row: number, gem: number): void {
    this.gems[row * SIZE + col] = gem
  }

  swap(col: number, row: number, dx: number, dy: number): void {
    const gem = this.at(col, row)
    this.put(col, row, this.at(col + dx, row + dy))
    this.put(col + dx, row + dy, gem)
  }

  alike(col: number, row: number, dx: number, dy: number): number {
    let count = 0
    while (this.at(col + dx * (count + 1), row + dy * (count + 1)) === this.at(col, row)) count++
    return count
  }

  longestLine(col: number, row: number): number {
    const across = this.alike(col, row, -1, 0) + this.alike(col, row, 1, 0)
    const down = this.alike(col, row, 0, -1) + this.alike(col, row, 0, 1)
    return Math.max(across, down) + 1
  }

  clearLines(): boolean {
    const matched: number[] = []
    for (let row = 0; row < SIZE; row++)
      for (let col = 0; col < SIZE; col++) if (this.longestLine(col, row) >= 3) matched.push(row * SIZE + col)
    for (const index of matched) this.gems[index] = EMPTY
    this.score += matched.length * 10
    return matched.length > 0
  }

  refill(): void {
    for (let col = 0; col < SIZE; col++) {
      let floor = SIZE - 1
      for (let row = SIZE - 1; row >= 0; row--)
        if (this.at(col, row) !== EMPTY) this.put(col, floor--, this.at(col, row))
      for (; floor >= 0; floor--) this.put(col, floor, randomColour())
    }
  }
}

const board = new Board()
const best = { col: 0, row: 0, dx: 1, dy: 0, line: 0 }

function consider(col: number, row: number, dx: number, dy: number): void {
  if (board.at(col + dx, row + dy) === EMPTY) return
  board.swap(col, row, dx, dy)
  const line = Math.max(board.longestLine(col, row), board.longestLine(col + dx, row + dy))
  board.swap(col, row, dx, dy)
  if (line <= best.line) return
  best.col = col
  best.row = row
  best.dx = dx
  best.dy = dy
  best.line = line
}

for (let move = 0; move < MOVES; move++) {
  best.line = 0
  for (let row = 0; row < SIZE; row++) {
    for (let col = 0; col < SIZE; col++) {
      consider(col, row, 1, 0)
      consider(col, row, 0, 1)
    }
    await sleep(0)
  }
  board.swap(best.col, best.row, best.dx, best.dy)
  while (board.clearLines()) {
    board.refill()
    await sleep(0)
  }
}
console.log(`score ${board.score}, last swap at ${best.col},${best.row}`)
