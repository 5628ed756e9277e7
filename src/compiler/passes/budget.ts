// Chooses how eagerly to inline, from the room that the program's data leaves for its code.
import type { Program } from "../ir/nodes"
import { sizeOf } from "../ir/walk"
import { CODE_LIMIT, literalsOf, totalOf } from "../size"

/** What a step of code comes to in the image, with all that the last passes add. A debug build has more functions. */
const BYTES_PER_STEP = { optimised: 2.45, debug: 2.75 }
/** Inlining leaves a program at about `LEAST + GROWTH * sqrt(eagerness)` of its size. Fitted to the games in `games/`. */
const LEAST = 0.78
const GROWTH = 0.42

export class Budget {
  /** How the inlining so far has scaled the program. */
  private scale = 1

  /** `share` is how much of the room that the estimates find may be spent. */
  constructor(
    private readonly flashBytes: number,
    private readonly debug: boolean,
    private readonly share = 1,
  ) {}

  /** The eagerness, from 0 to 1, for the next round of inlining. */
  spend(program: Program): number {
    const bytes = this.share * Math.min(CODE_LIMIT, this.flashBytes - totalOf(literalsOf(program)))
    const steps = bytes / BYTES_PER_STEP[this.debug ? "debug" : "optimised"]
    const affordable = (this.scale * steps) / sizeOf(program.functions.flatMap(({ blocks }) => blocks))
    this.scale = Math.min(Math.max(affordable, LEAST), LEAST + GROWTH)
    return ((this.scale - LEAST) / GROWTH) ** 2
  }
}
