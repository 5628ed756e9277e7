// In `items[count++] = item`, counting after the store saves keeping the old count.
import { isPrivate } from "../ir/liveness"
import { variableOf } from "../ir/make"
import type { Fn, Statement } from "../ir/nodes"
import { contains, mayThrow } from "../ir/walk"

export function incrementLate(fn: Fn): void {
  for (const { statements, region } of fn.blocks) {
    // A handler could see that the count has not moved.
    for (let i = region ? Infinity : 2; i < statements.length; i++) {
      const [old, count, use] = statements.slice(i - 2, i + 1)
      const counter = old.kind === "assign" && count.kind === "assign" ? variableOf(old.args[0]) : undefined
      if (!counter || count.target !== counter || !isPrivate(counter, fn) || !isPlainCount(count)) continue
      const mentions = (variable: unknown): boolean =>
        use.args.some(arg => contains(arg, expr => variableOf(expr) === variable))
      if (mentions(old.target) && !mentions(counter) && use.target !== counter) statements.splice(i - 1, 2, use, count)
    }
  }
}

function isPlainCount({ target, args: [value] }: Statement): boolean {
  return (
    value.kind === "operation" &&
    !mayThrow(value) &&
    value.args.every(arg => arg.kind === "constant" || variableOf(arg) === target) &&
    /^[+-]$/.test(value.operator)
  )
}
