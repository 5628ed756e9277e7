export const COLUMNS = 16
export const ROWS = 7
/** The side of a cell, in pixels. */
export const CELL = 8

export interface Maze {
  /** One number a row and one bit a cell: 1 is a wall. */
  walls: number[]
  /** The cells in which the flags appear, one after another. */
  flags: [column: number, row: number][]
}

// prettier-ignore
export const MAZES: Maze[] = [
  {
    walls: [
      0b0000100000001000,
      0b0110101101100010,
      0b0100001000101110,
      0b0101101010000010,
      0b0001000010111000,
      0b0101011110100011,
      0b0100000000001000,
    ],
    flags: [[5, 2], [13, 1], [9, 4], [15, 6], [0, 6]],
  },
  {
    walls: [
      0b0001000001000000,
      0b0100011100011110,
      0b0111010001000010,
      0b0001010111110110,
      0b1101000100010000,
      0b0001110101011101,
      0b0100000001000000,
    ],
    flags: [[6, 2], [0, 6], [12, 2], [8, 4], [15, 6]],
  },
  {
    walls: [
      0b0000010001000100,
      0b0111010100010001,
      0b0100000111110100,
      0b0101110001000110,
      0b0001000101010000,
      0b1101011101011110,
      0b0000010000000000,
    ],
    flags: [[4, 4], [10, 0], [6, 6], [15, 0], [2, 2]],
  },
]

/** Everything beyond the edge is wall too. */
export function isWall(maze: Maze, column: number, row: number): boolean {
  if (column < 0 || row < 0 || column >= COLUMNS || row >= ROWS) return true
  return (maze.walls[row] & (0x8000 >> column)) !== 0
}
