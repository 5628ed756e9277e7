import type { Fn, Variable } from "../ir/nodes"
import { sizeOf } from "../ir/walk"
import type { PassContext } from "./context"
import { removeDeadCode } from "./dead-code"
import { forwardValues } from "./forward"
import { propagate } from "./propagate"
import { splitObjects } from "./split-objects"
import { tidyFlow } from "./tidy-flow"

const MOST_ROUNDS = 4

/** The passes that look at one function, each making work for the others. `reads` is every variable that is read. */
export function cleanUp(context: PassContext, fn: Fn, reads: ReadonlySet<Variable>): void {
  tidyFlow(fn)
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const size = sizeOf(fn.blocks)
    propagate(context, fn)
    tidyFlow(fn)
    removeDeadCode(fn, reads)
    const split = splitObjects(context, fn)
    forwardValues(context, fn)
    tidyFlow(fn)
    if (!split && sizeOf(fn.blocks) === size) break
  }
}
