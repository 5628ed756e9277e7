// The order of the passes.
import { bake } from "./bake/bake"
import { cacheNatives } from "./finish/cache-natives"
import { dropHints, expandOperators } from "./finish/expand"
import { fitStack } from "./finish/fit-stack"
import { announceLargeAllocations } from "./finish/heap"
import { hoistLengths } from "./finish/hoist-lengths"
import { layOut } from "./finish/layout"
import { packObjects } from "./finish/pack-objects"
import { boxPerTurnVariables } from "./finish/per-turn"
import { mendTruthiness } from "./finish/truthiness"
import { addYields, hasTasks } from "./finish/yields"
import { Census } from "./ir/census"
import type { Fn, Program } from "./ir/nodes"
import type { Budget } from "./passes/budget"
import { cleanUp } from "./passes/clean-up"
import { PassContext } from "./passes/context"
import { removeDeadCode } from "./passes/dead-code"
import { inlineCalls } from "./passes/inline"
import { incrementLate } from "./passes/late-increments"
import { dropUnusedParameters } from "./passes/parameters"
import { propagate } from "./passes/propagate"
import { reuseValues } from "./passes/reuse-values"
import { shareConstants } from "./passes/share-constants"
import { globaliseSingleObjects } from "./passes/single-objects"
import { callDirectly, cutUnreachable, dropUnread, foldKnownValues } from "./passes/specialise"
import { tidyFlow } from "./passes/tidy-flow"
import { unrollShortLoops } from "./passes/unroll"

export interface OptimiseOptions {
  debug: boolean
  budget: Budget
}

const ROUNDS = 2

export function optimise(program: Program, { debug, budget }: OptimiseOptions): void {
  dropDeadCode(program)
  // Inlining sharpens the analysis, which finds more to inline.
  for (let round = 1; round <= ROUNDS; round++) {
    const context = specialise(program, debug)
    if (!bake(context) && round > 1) globaliseSingleObjects(context)
    shareConstants(program)
    cleanUpAll(context)
    dropUnusedParameters(context)
    inlineCalls(context, { eagerness: budget.spend(program), keepBakeable: round === 1 })
  }
  finish(specialise(program, debug))
}

function dropDeadCode(program: Program): void {
  new Census(program)
  for (const fn of program.functions) {
    tidyFlow(fn)
    removeDeadCode(fn)
  }
}

function specialise(program: Program, debug: boolean): PassContext {
  const context = new PassContext(program, debug)
  inEach(context, cutUnreachable, callDirectly, dropUnread, foldKnownValues)
  return context
}

function cleanUpAll(context: PassContext): void {
  context.recount()
  for (const fn of context.program.functions) cleanUp(context, fn)
}

/** From here on the code is as the VM needs it, and means only what the VM makes of it. */
function finish(context: PassContext): void {
  const { program } = context
  globaliseSingleObjects(context)
  inEach(context, (_, fn) => dropHints(fn))
  shareConstants(program)
  cleanUpAll(context)
  dropUnusedParameters(context)
  context.recount()
  inEach(context, (_, fn) => unrollShortLoops(fn) && cleanUp(context, fn))
  inEach(context, (_, fn) => incrementLate(fn), propagate)
  inEach(context, hoistLengths, reuseValues, expandOperators, announceLargeAllocations)
  program.helpers = hasTasks(context) ? { pause: program.helpers.pause } : {}
  cleanUpAll(context)
  inEach(context, mendTruthiness)
  addYields(context)
  cacheNatives(context)
  packObjects(context)
  dropDeadCode(program)
  boxPerTurnVariables(program)
  new Census(program)
  inEach(context, (_, fn) => fitStack(fn), layOut)
}

function inEach(context: PassContext, ...passes: ((context: PassContext, fn: Fn) => void)[]): void {
  for (const fn of context.program.functions) for (const pass of passes) pass(context, fn)
}
