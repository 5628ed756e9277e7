import type { Analysis } from "../flow/analysis"
import type { Effects } from "../flow/effects"
import type { Expr, Fn, Program, Variable } from "../ir/nodes"

/** What a pass works on, and what is known about it. */
export interface PassContext {
  program: Program
  analysis: Analysis
  effects: Effects
  /** Whether the game's own functions must keep their frames and variables. */
  debug: boolean
}

/** A new temporary that is to hold `value`. */
export function temporaryFor({ analysis }: PassContext, owner: Fn, value: Expr): Variable {
  return { name: "", owner, facts: analysis.of(value) }
}

export function isPinned({ debug }: PassContext, fn: Fn): boolean {
  return debug && fn.origin === "game"
}
