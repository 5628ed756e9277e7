// The VM's stack holds 16 values, and a call opcode takes eight arguments.
import { assign, newStatement, read, temporary } from "../ir/make"
import type { Fn, Statement, Step } from "../ir/nodes"
import { rewriteArgs } from "../ir/walk"
import { DEEPEST_EXPRESSION, stackDepth } from "../passes/forward"

const MOST_ARGUMENTS = 8

export function fitStack(fn: Fn): void {
  const prepare = (step: Step): Statement[] => {
    const before: Statement[] = []
    rewriteArgs(step, expr => {
      if (stackDepth(expr) < DEEPEST_EXPRESSION) return expr
      before.push(assign(temporary(fn), expr, step.at))
      return read(before.at(-1)!.target!)
    })
    return before
  }
  const gatherArguments = (statement: Statement): Statement[] => {
    if ((statement.kind !== "call" && statement.kind !== "invoke") || statement.args.length <= MOST_ARGUMENTS + 2)
      return []
    const all = temporary(fn)
    statement.spread = true
    return [
      newStatement({
        kind: "array",
        target: all,
        args: statement.args.splice(2, Infinity, read(all)),
        at: statement.at,
      }),
    ]
  }
  for (const block of fn.blocks) {
    const statements = block.statements.flatMap(statement => [
      ...prepare(statement),
      ...gatherArguments(statement),
      statement,
    ])
    block.statements = [...statements, ...prepare(block.exit)]
  }
}
