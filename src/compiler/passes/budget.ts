// Chooses how eagerly to inline, from the room that the program's data leaves for its code.
import type { Program } from "../ir/nodes"
import { sizeOf } from "../ir/walk"
import { CODE_LIMIT, literalsOf, totalOf } from "../size"

/** What a step of code comes to in the image, with all that the last passes add. A debug build has more functions. */
const BYTES_PER_STEP = { optimised: 2.45, debug: 2.75 }
/** Inlining leaves a program at about `LEAST + GROWTH * sqrt(eagerness)` of its size. Fitted to the games in `games/`. */
const LEAST = 0.78
const GROWTH = 0.42

/** The share of the room left after inlining that copies of loops may take, and the most steps. */
const SPARE_SHARE = 0.4
const MOST_SPARE = 3000

/** The steps of code that passes may still add. */
export class Allowance {
  constructor(private steps: number) {}

  take(steps: number): boolean {
    if (steps > this.steps) return false
    this.steps -= steps
    return true
  }
}

export class Budget {
  /** How the inlining so far has scaled the program. */
  private scale = 1
  /** Whether a smaller budget would have made a smaller program. */
  hasSpent = false

  /** `share` is how much of the room that the estimates find may be spent. */
  constructor(
    private readonly flashBytes: number,
    private readonly debug: boolean,
    private readonly share = 1,
  ) {}

  /** The eagerness, from 0 to 1, for the next round of inlining. */
  spend(program: Program): number {
    const affordable = (this.scale * this.room(program)) / stepsOf(program)
    this.scale = Math.min(Math.max(affordable, LEAST), LEAST + GROWTH)
    this.hasSpent ||= this.scale > LEAST
    return ((this.scale - LEAST) / GROWTH) ** 2
  }

  allowance(program: Program): Allowance {
    const spare = this.room(program) - stepsOf(program)
    this.hasSpent ||= spare > 0
    return new Allowance(Math.min(MOST_SPARE, SPARE_SHARE * spare))
  }

  private room(program: Program): number {
    const bytes = this.share * Math.min(CODE_LIMIT, this.flashBytes - totalOf(literalsOf(program)))
    return bytes / BYTES_PER_STEP[this.debug ? "debug" : "optimised"]
  }
}

function stepsOf({ functions }: Program): number {
  return functions.reduce((sum, { blocks }) => sum + sizeOf(blocks), 0)
}
