import { Button, type Buttons } from "../buttons"
import { clamp, wrap } from "../numbers/maths"

/** What a menu or a grid cursor gives when B is pressed. */
export const CANCEL = -2

/** A place in a grid, which the pad moves with key repeat. It draws nothing: put a sprite at `tx`, `ty`. */
export class GridCursor {
  tx = 0
  ty = 0
  private readonly wraps: boolean

  /** With `wrap`, leaving by one edge comes in by the other. */
  constructor(
    readonly cols: number,
    readonly rows: number,
    options?: { wrap?: boolean },
  ) {
    if (!(cols >= 1 && rows >= 1)) throw new RangeError(`There is nothing to choose in a grid of ${cols}x${rows}.`)
    this.wraps = options?.wrap === true
  }

  /** The cell's number, counted row by row. */
  get index(): number {
    return this.ty * this.cols + this.tx
  }

  /** Call it once a frame, after `poll`. It gives `index` when A is pressed, `CANCEL` for B, and otherwise undefined. */
  tick(buttons: Buttons): number | undefined {
    if (!buttons.isPressed()) return undefined
    this.tx = this.step(this.tx, this.cols, buttons, Button.Left, Button.Right)
    this.ty = this.step(this.ty, this.rows, buttons, Button.Up, Button.Down)
    if (buttons.justPressed(Button.A)) return this.index
    return buttons.justPressed(Button.B) ? CANCEL : undefined
  }

  private step(place: number, count: number, buttons: Buttons, back: Button, forward: Button): number {
    if (buttons.repeat(back)) place--
    if (buttons.repeat(forward)) place++
    return this.wraps ? wrap(place, 0, count) : clamp(place, 0, count - 1)
  }
}
