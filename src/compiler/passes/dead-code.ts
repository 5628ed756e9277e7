// Removes statements whose results nothing reads.
import { isPureNative } from "../flow/natives"
import { isPrivate, Liveness } from "../ir/liveness"
import { isOperation, nativeCallee } from "../ir/make"
import type { Fn, Statement, Variable } from "../ir/nodes"
import { eachRead, visit } from "../ir/walk"

/** `reads` holds every variable that is read anywhere. */
export function removeDeadCode(fn: Fn, reads: ReadonlySet<Variable>, liveness = new Liveness(fn)): void {
  for (const block of fn.blocks) {
    const live = liveness.after(block)
    const onThrow = liveness.onThrow(block)
    const isWanted = ({ kind, target }: Statement): boolean => {
      if (!target || (kind === "declare" && !target.shared)) return false
      return isPrivate(target, fn) ? live.has(target) : !!target.pinned || reads.has(target)
    }
    const kept: Statement[] = []
    eachRead(block.exit.args, variable => live.add(variable))
    for (const statement of block.statements.toReversed()) {
      const wanted = isWanted(statement)
      const remains = wanted || hasEffect(statement) ? [statement] : checksIn(statement)
      if (!wanted) statement.target = undefined
      else if (!onThrow.has(statement.target!)) live.delete(statement.target!)
      for (const { args } of remains) eachRead(args, variable => live.add(variable))
      kept.push(...remains.toReversed())
    }
    block.statements = kept.reverse()
  }
}

function hasEffect(statement: Statement): boolean {
  if (statement.kind === "library") return !statement.pure
  return (
    !["assign", "object", "array", "declare"].includes(statement.kind) && !isPureNative(nativeCallee(statement) ?? "")
  )
}

/** Reading a field of undefined throws, whether or not the value is wanted. */
function checksIn({ args, at }: Statement): Statement[] {
  const checks: Statement[] = []
  for (const arg of args)
    visit(arg, expr => isOperation(expr, "get") && checks.push({ kind: "check", args: expr.args, at }))
  return checks
}
