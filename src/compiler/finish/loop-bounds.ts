// How many turns a loop can take.
import { lengthOf } from "../ir/array-loops"
import { limitOf, stepOf } from "../ir/counted-loops"
import type { Loop } from "../ir/graph"
import { Kind } from "../ir/kinds"
import { isLookup, read, variableOf } from "../ir/make"
import type { Expr, Variable } from "../ir/nodes"
import type { PassContext } from "../passes/context"

export function mostTurnsOf({ analysis }: PassContext, loop: Loop): number {
  const counted = limitOf(loop)
  if (counted) {
    const [start, end] = [analysis.of(read(counted.counter)), analysis.of(counted.limit)]
    return end.kinds & Kind.Infinite ? Infinity : Math.max(1, end.max - start.min + 1)
  }
  const sentinel = sentinelOf(loop)
  return sentinel ? analysis.of(sentinel.length).max + 1 : Infinity
}

export interface Sentinel {
  counter: Variable
  /** What holds the item, if anything does. */
  item?: Variable
  length: Expr
}

/** For a loop that `endLoopsAtSentinels` has changed, as long as it keeps that shape. */
export function sentinelOf({ header, blocks }: Loop): Sentinel | undefined {
  const { statements, exit } = header
  if (!header.endsAtSentinel || exit.kind !== "branch" || statements.length > 1 || blocks.has(exit.next[1]))
    return undefined
  const [first] = statements
  const lookup = first
    ? first.kind === "assign" && first.target === variableOf(exit.args[0]) && first.args[0]
    : exit.args[0]
  const counter = lookup && isLookup(lookup) && variableOf(lookup.args[1])
  if (!counter) return undefined
  const counts = [...blocks].flatMap(block => block.statements).filter(({ target }) => target === counter)
  return counts.length === 1 && stepOf(counts[0]) === 1
    ? { counter, item: first?.target, length: lengthOf(lookup.args[0]) }
    : undefined
}
