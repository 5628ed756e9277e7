// Removes statements whose results nothing reads.
import { isPureNative } from "../flow/natives"
import { isPrivate, Liveness } from "../ir/liveness"
import { check, isOperation, nativeCallee } from "../ir/make"
import type { Fn, Statement, Variable } from "../ir/nodes"
import type { Notes } from "../ir/notes"
import { eachRead, mayThrow, visit } from "../ir/walk"

export function removeDeadCode(fn: Fn, liveness = new Liveness(fn)): void {
  let live: Notes<true | undefined>
  const use = (variable: Variable): unknown => live.set(variable, true)
  const isWanted = ({ kind, target }: Statement): boolean => {
    if (!target || (kind === "declare" && !target.shared)) return false
    return isPrivate(target, fn) ? !!live.get(target) : target.pinned || target.isRead
  }
  for (const block of fn.blocks) {
    const { statements, exit } = block
    if (statements.length === 0) continue
    live = liveness.notesAfter(block, true)
    eachRead(exit.args, use)
    const kept: Statement[] = []
    for (let i = statements.length - 1; i >= 0; i--) {
      const statement = statements[i]
      const wanted = isWanted(statement)
      if (!wanted) statement.target = undefined
      else if (!liveness.onThrow(block).includes(statement.target!)) live.set(statement.target!, undefined)
      const first = kept.length
      if (wanted || hasEffect(statement)) kept.push(statement)
      else if (statement.args.some(mayThrow)) kept.push(...checksIn(statement).reverse())
      for (let added = first; added < kept.length; added++) eachRead(kept[added].args, use)
    }
    block.statements = kept.reverse()
  }
}

function hasEffect(statement: Statement): boolean {
  if (statement.kind === "library") return !statement.pure
  const { kind } = statement
  if (kind === "call") return !isPureNative(nativeCallee(statement) ?? "")
  return kind !== "assign" && kind !== "object" && kind !== "array" && kind !== "declare"
}

/** Reading a field of undefined throws, whether or not the value is wanted. */
function checksIn({ args, at }: Statement): Statement[] {
  const checks: Statement[] = []
  for (const arg of args)
    visit(arg, expr => isOperation(expr, "get") && checks.push(check(expr.args[0], expr.args[1], at)))
  return checks
}
