import { CELL, isWall, type Maze } from "./mazes"

/** In the order of the robot's pictures. Opposite directions differ only in their last bit. */
export enum Direction {
  Up,
  Down,
  Left,
  Right,
}

export const STEP_X = [0, 0, -1, 1]
export const STEP_Y = [-1, 1, 0, 0]

/** Something that glides through a maze from cell to cell. */
export class Walker {
  facing = Direction.Down
  /** The position in pixels. */
  x = 0
  y = 0
  /** The cell that it is in, or on its way to. */
  column = 0
  row = 0
  private framesLeft = 0

  constructor(
    private readonly maze: Maze,
    private readonly framesPerStep: number,
  ) {}

  get moving(): boolean {
    return this.framesLeft > 0
  }

  place(column: number, row: number): void {
    this.column = column
    this.row = row
    this.x = column * CELL
    this.y = row * CELL
    this.framesLeft = 0
  }

  /** Whether the cell that lies `cells` away is open. */
  canReach(direction: Direction, cells: number): boolean {
    return !isWall(this.maze, this.column + STEP_X[direction] * cells, this.row + STEP_Y[direction] * cells)
  }

  setOff(direction: Direction, cells: number): void {
    this.facing = direction
    this.column += STEP_X[direction] * cells
    this.row += STEP_Y[direction] * cells
    this.framesLeft = this.framesPerStep
  }

  tick(): void {
    if (!this.moving) return
    this.x += (this.column * CELL - this.x) / this.framesLeft
    this.y += (this.row * CELL - this.y) / this.framesLeft
    this.framesLeft--
  }

  touches(x: number, y: number): boolean {
    return Math.abs(this.x - x) + Math.abs(this.y - y) < CELL / 2
  }
}
