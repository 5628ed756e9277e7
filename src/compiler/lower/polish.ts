// Half of what lowering makes is temporaries that are read at once. This removes them knowing nothing of the rest of the
// program, so it is done once for each function, and no build has to copy or analyse them.
import type { Location, Reordering } from "../flow/effects"
import { capturesOf } from "../ir/census"
import { isArithmetic } from "../ir/evaluate"
import { isPrivate, Liveness } from "../ir/liveness"
import type { Block, Expr, Fn, Variable } from "../ir/nodes"
import { visit, visitAll } from "../ir/walk"
import { removeDeadCode } from "../passes/dead-code"
import { forwardValues } from "../passes/forward"
import { tidyFlow } from "../passes/tidy-flow"

/** Any store or call may change any object, and any variable but a private one. */
const WORST_CASE: Reordering = {
  reads(expr) {
    const locations: Location[] = []
    visit(expr, part => {
      if (part.kind === "variable") locations.push(part.variable)
      else if (part.kind === "operation" && !isArithmetic(part.operator)) locations.push("outside")
    })
    return locations
  },
  changes(fn, { kind, target }, locations) {
    const isQuiet = kind === "assign" || kind === "check" || kind === "object" || kind === "array"
    const isExposed = (location: Location): boolean => location === "outside" || !isPrivate(location as Variable, fn)
    return locations.some(location => location === target || (!isQuiet && isExposed(location)))
  },
}

export function polish(fn: Fn, main: Fn): void {
  tidyFlow(fn)
  for (const closure of polishClosures(fn.blocks, main))
    for (const variable of capturesOf(closure, main)) variable.shared = true
  const liveness = new Liveness(fn)
  removeDeadCode(fn, liveness)
  forwardValues({ effects: WORST_CASE }, fn, liveness)
  tidyFlow(fn)
}

export function polishClosures(blocks: Block[], main: Fn): Set<Fn> {
  const closures = new Set<Fn>()
  const see = (expr: Expr): unknown => expr.kind === "function" && expr.fn.nested && closures.add(expr.fn)
  for (const { statements, exit } of blocks) for (const { args } of [...statements, exit]) visitAll(args, see)
  for (const closure of closures) polish(closure, main)
  return closures
}
