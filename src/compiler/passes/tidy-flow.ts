// Removes jumps: merges blocks, skips empty ones, and moves a test up to where its outcome is made.
import { predecessorsOf, reorder } from "../ir/graph"
import { isOperation, jump } from "../ir/make"
import type { Block, Fn } from "../ir/nodes"
import { blockSize, eachRead } from "../ir/walk"
import { stillThrowing } from "./specialise"

const LARGEST_COPY = 7

export function tidyFlow(fn: Fn): void {
  for (const block of fn.blocks) {
    block.exit.next = block.exit.next.map(next => pastEmptyBlocks(next))
    settleBranch(fn, block)
  }
  reorder(fn)
  const order = new Map(fn.blocks.map((block, i) => [block, i]))
  const predecessors = predecessorsOf(fn.blocks)
  const merged = new Set<Block>()
  for (const block of fn.blocks) {
    while (!merged.has(block) && block.exit.kind === "jump") {
      const [next] = block.exit.next
      const sources = predecessors.get(next)!
      if (next === block || next.region !== block.region) break
      if (sources.length === 1) {
        block.brief &&= next.brief
        merged.add(next)
      } else if (sources.some(source => order.get(source)! >= order.get(next)!) || !decidesExit(block, next)) break
      else for (const after of next.exit.next) predecessors.get(after)!.push(block)
      for (const statement of next.statements) block.statements.push(merged.has(next) ? statement : { ...statement })
      block.exit = { ...next.exit, next: [...next.exit.next] }
    }
  }
  reorder(fn)
}

function pastEmptyBlocks(start: Block): Block {
  const passed = new Set<Block>()
  let block = start
  while (block.statements.length === 0 && block.exit.kind === "jump" && !passed.has(block)) {
    // An endless loop around brief code is not itself brief.
    if (!block.brief && block.exit.next[0].brief) break
    passed.add(block)
    block = block.exit.next[0]
  }
  return block
}

function settleBranch(fn: Fn, block: Block): void {
  const { exit } = block
  if (exit.kind !== "branch") return
  for (let [test] = exit.args; isOperation(test, "!"); [test] = exit.args) {
    exit.args = test.args
    exit.next = exit.next.toReversed()
  }
  const [test] = exit.args
  if (test.kind !== "constant" && test.kind !== "function" && exit.next[0] !== exit.next[1]) return
  block.statements.push(...stillThrowing(fn, exit.args, exit))
  block.exit = jump(exit.next[test.kind === "constant" && !test.value ? 1 : 0], exit.at)
}

/** Whether `next` does little but test or return what `block` has just assigned. */
function decidesExit({ statements }: Block, next: Block): boolean {
  const { kind, args } = next.exit
  if (kind === "jump" || blockSize(next) > LARGEST_COPY || next.statements.some(({ kind }) => kind !== "assign"))
    return false
  const last = statements.at(-1)
  if (next.statements.length > 0 && (kind !== "branch" || last?.args[0]?.kind !== "constant")) return false
  let decides = kind === "return" && args[0].kind === "constant"
  eachRead(args, variable => (decides ||= variable === last?.target))
  return decides
}
