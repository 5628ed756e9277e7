// Reads an array's length once before a loop that cannot change it. The read costs as much as six steps.
import { insertBefore, loopsOf, predecessorsOf, reorder } from "../ir/graph"
import { assign, isLookup, read, textOf } from "../ir/make"
import type { Expr, Fn } from "../ir/nodes"
import { rewriteArgs, visit } from "../ir/walk"
import { type PassContext, temporaryFor } from "../passes/context"

export function hoistLengths(context: PassContext, fn: Fn): void {
  const predecessors = predecessorsOf(fn.blocks)
  for (const { header, blocks } of loopsOf(fn.blocks)) {
    let length: Expr | undefined
    // Only the test at the very top of a loop is sure to run, and so to throw, as it would have.
    if (header.statements.length > 0 || header.exit.kind !== "branch") continue
    visit(header.exit.args[0], expr => isLookup(expr) && textOf(expr.args[1]) === "length" && (length = expr))
    if (!length) continue
    const reads = context.effects.reads(length)
    if (
      [...blocks].some(({ statements }) => statements.some(statement => context.effects.changes(fn, statement, reads)))
    )
      continue
    const held = temporaryFor(context, fn, length)
    const entry = insertBefore(
      fn,
      header,
      predecessors.get(header)!.filter(block => !blocks.has(block)),
    )
    entry.statements.push(assign(held, length, header.exit.at))
    rewriteArgs(header.exit, expr => (expr === length ? read(held) : expr))
  }
  reorder(fn)
}
