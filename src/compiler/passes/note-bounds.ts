// Behind `if (x < 12)`, `x` is below 12. The analysis knows a variable only as a whole, so each read there gets a hint.
import { isOnly } from "../flow/facts"
import { sourcesOf } from "../ir/graph"
import { Kind } from "../ir/kinds"
import { isPrivate } from "../ir/liveness"
import { constant, isOperation, numberOf, operation, read, variableOf } from "../ir/make"
import type { Block, Expr, Fn, Variable } from "../ir/nodes"
import { rewriteArgs } from "../ir/walk"
import type { PassContext } from "./context"

/** What stands for each variable that has been tested. */
type Hints = ReadonlyMap<Variable, Expr>

const MOST_HINTS = 6

export function noteBounds(context: PassContext, fn: Fn): void {
  const sources = sourcesOf(fn.blocks)
  const arriving = new Map<Block, Hints>()
  for (const block of fn.blocks) {
    let hints = arriving.get(block)
    const { exit } = block
    const [test] = exit.args
    if (hints) hints = applyIn(block, new Map(hints))
    if (exit.kind !== "branch" || exit.next[0] === exit.next[1]) continue
    exit.next.forEach((next, side) => {
      const known = sources[next.number].length === 1 && learn(context, fn, test, side === 0, hints)
      if (known) arriving.set(next, known)
    })
  }
}

function applyIn({ statements, exit }: Block, hints: Map<Variable, Expr>): Hints {
  const hinted = (expr: Expr): Expr => (expr.kind === "variable" && hints.get(expr.variable)) || expr
  for (const statement of statements) {
    rewriteArgs(statement, hinted)
    hints.delete(statement.target!)
  }
  rewriteArgs(exit, hinted)
  return hints
}

function learn({ analysis }: PassContext, fn: Fn, test: Expr, holds: boolean, hints?: Hints): Hints | undefined {
  if (!isOperation(test, "<", "<=")) return hints
  const side = test.args.findIndex(arg => arg.kind === "variable")
  const variable = side < 0 ? undefined : variableOf(test.args[side])
  const limit = variable && numberOf(test.args[1 - side])
  if (!variable || !Number.isFinite(limit) || !isPrivate(variable, fn) || (hints?.size ?? 0) >= MOST_HINTS) return hints
  const facts = analysis.of(read(variable))
  const isUpper = holds === (side === 0)
  const isStrict =
    holds === (test.operator === "<") && Number.isInteger(limit) && isOnly(facts, Kind.Any & ~Kind.Fraction)
  const bound = limit! + (isStrict ? (isUpper ? -1 : 1) : 0)
  if (Math.abs(bound) > 2 ** 31 || (isUpper ? facts.max <= bound : facts.min >= bound)) return hints
  const hint = operation(isUpper ? "atMost" : "atLeast", hints?.get(variable) ?? read(variable), constant(bound))
  return new Map(hints).set(variable, hint)
}
