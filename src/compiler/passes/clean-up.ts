import { Liveness } from "../ir/liveness"
import type { Fn, Variable } from "../ir/nodes"
import { eachExpr, eachStatement, sizeOf } from "../ir/walk"
import type { PassContext } from "./context"
import { removeDeadCode } from "./dead-code"
import { forwardValues } from "./forward"
import { propagate } from "./propagate"
import { splitObjects } from "./split-objects"
import { tidyFlow } from "./tidy-flow"

const MOST_ROUNDS = 3

/** What each function weighed when there was last nothing to do. Most are left alone by most passes. */
const settled = new WeakMap<Fn, number>()

/** The passes that look at one function, each making work for the others. `reads` is every variable that is read. */
export function cleanUp(context: PassContext, fn: Fn, reads: ReadonlySet<Variable>): void {
  if (settled.get(fn) === weigh(fn, reads)) return
  tidyFlow(fn)
  for (let round = 0, size = sizeOf(fn.blocks); round < MOST_ROUNDS; round++) {
    propagate(context, fn)
    tidyFlow(fn)
    const liveness = new Liveness(fn)
    removeDeadCode(fn, reads, liveness)
    forwardValues(context, fn, liveness)
    const split = splitObjects(context, fn)
    tidyFlow(fn)
    const before = size
    size = sizeOf(fn.blocks)
    // A round that finds little leaves next to nothing for another.
    if (!split && before - size <= before / 50) break
  }
  settled.set(fn, weigh(fn, reads))
}

/** A number that nearly any change to a function changes. */
function weigh(fn: Fn, reads: ReadonlySet<Variable>): number {
  let weight = fn.blocks.length
  eachStatement(fn, ({ target }) => (weight += !target ? 3 : !target.shared ? 5 : reads.has(target) ? 7 : 11))
  eachExpr(
    fn,
    expr =>
      (weight += expr.kind === "operation" ? 101 + expr.operator.length : expr.kind === "variable" ? 1009 : 10007),
  )
  return weight
}
