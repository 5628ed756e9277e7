// Moves a value that is used once into its use. On a stack machine that saves a store and a load.
import { isPrivate, Liveness } from "../ir/liveness"
import { isLookup, variableOf } from "../ir/make"
import type { Exit, Expr, Fn, Position, Statement, Variable } from "../ir/nodes"
import { contains, eachRead, mayThrow, rewrite, rewriteArgs } from "../ir/walk"
import type { PassContext } from "./context"

/** The VM's stack holds 16 values, and a call takes up to nine of them. */
export const DEEPEST_EXPRESSION = 6
/** Looking no further keeps the pass linear in long blocks. */
const FURTHEST_USE = 24

export function stackDepth(expr: Expr): number {
  return expr.kind === "operation" ? Math.max(...expr.args.map((arg, i) => i + stackDepth(arg))) : 1
}

export function forwardValues(context: PassContext, fn: Fn, liveness = new Liveness(fn)): void {
  for (const block of fn.blocks) {
    const live = liveness.after(block)
    const onThrow = liveness.onThrow(block)
    /** For each variable, the steps ahead that read its present value. */
    const uses = new Map<Variable, (Statement | Exit)[]>()
    const note = (args: Expr[], step: Statement | Exit): void =>
      eachRead(args, variable => uses.set(variable, [...(uses.get(variable) ?? []).slice(0, 1), step]))
    /** The statements ahead, the nearest last. */
    const ahead: Statement[] = []
    note(block.exit.args, block.exit)
    for (const statement of block.statements.toReversed()) {
      const { target } = statement
      const readers = (target && isPrivate(target, fn) && !live.has(target) && uses.get(target)) || []
      if (target) {
        uses.delete(target)
        if (!onThrow.has(target)) live.delete(target)
      }
      if (readers.length === 1 && moveInto(context, fn, statement, readers[0], ahead)) note(statement.args, readers[0])
      else if (!isImpliedCheck(statement, ahead.at(-1) ?? block.exit)) {
        note(statement.args, statement)
        ahead.push(statement)
      }
    }
    block.statements = ahead.reverse()
  }
}

function moveInto(
  context: PassContext,
  fn: Fn,
  definition: Statement,
  use: Statement | Exit,
  ahead: Statement[],
): boolean {
  const {
    target,
    args: [value],
  } = definition
  if (definition.kind !== "assign" || (value.kind === "function" && value.fn.nested && ahead.at(-1) !== use))
    return false
  const nearest = ahead.slice(-FURTHEST_USE)
  const index = nearest.indexOf(use as Statement)
  if (index < 0 && ahead.length > FURTHEST_USE) return false
  const between = nearest.slice(index + 1)
  if (mayThrow(value) && (!isSameLine(definition.at, use.at) || between.some(statement => isObservable(statement, fn))))
    return false
  const reads = between.length > 0 ? context.effects.reads(value) : []
  if (between.some(statement => context.effects.changes(fn, statement, reads))) return false
  const moved = use.args.map(arg => rewrite(arg, expr => (variableOf(expr) === target ? value : expr)))
  if (moved.some(arg => stackDepth(arg) > DEEPEST_EXPRESSION)) return false
  use.args = moved
  return true
}

function isObservable({ kind, target }: Statement, fn: Fn): boolean {
  return kind !== "check" && (kind !== "assign" || !isPrivate(target!, fn) || !!target!.name)
}

/** A stack trace must name the line on which the author wrote the read. */
function isSameLine(a: Position, b: Position | undefined): boolean {
  return !!b && ((a.file === b.file && a.line === b.line) || isSameLine(a, b.caller))
}

/** Whether the next step reads a field of the checked object anyway. If so it takes over the throwing. */
function isImpliedCheck(statement: Statement, next: Statement | Exit): boolean {
  const object = statement.kind === "check" && variableOf(statement.args[0])
  if (!object) return false
  const readsField = (expr: Expr): boolean => isLookup(expr) && variableOf(expr.args[0]) === object
  if (!next.args.some(arg => contains(arg, readsField)))
    return next.kind === "set" && variableOf(next.args[0]) === object
  rewriteArgs(next, expr => (isLookup(expr) && readsField(expr) ? { ...expr, operator: "get" } : expr))
  return true
}
