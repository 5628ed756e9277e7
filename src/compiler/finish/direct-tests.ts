// When a test has been moved up to where its outcome is made, that outcome needs no variable.
import { isPrivate, type Liveness } from "../ir/liveness"
import { variableOf } from "../ir/make"
import type { Fn } from "../ir/nodes"

export function testDirectly(fn: Fn, liveness: Liveness): void {
  for (const { statements, exit, region } of fn.blocks) {
    const tested = exit.kind === "branch" && !region ? variableOf(exit.args[0]) : undefined
    const last = statements.at(-1)
    if (!tested || last?.kind !== "assign" || last.target !== tested || !isPrivate(tested, fn)) continue
    if (exit.next.some(next => liveness.before(next).includes(tested))) continue
    exit.args = last.args
    exit.at = last.at
    statements.pop()
  }
}
