// Removes jumps: merges blocks, skips empty ones, and moves a test up to where its outcome is made.
import { reorder, sourcesOf } from "../ir/graph"
import { copyStep, jump } from "../ir/make"
import type { Block, Fn } from "../ir/nodes"
import { blockSize, eachRead } from "../ir/walk"
import { stillThrowing } from "./specialise"

const LARGEST_COPY = 7

export function tidyFlow(fn: Fn): void {
  for (const block of fn.blocks) {
    const { exit } = block
    if (exit.next.some(isEmpty)) exit.next = exit.next.map(pastEmptyBlocks)
    if (exit.kind === "branch") settleBranch(fn, block)
  }
  reorder(fn)
  if (fn.blocks.some(endsInJump) && mergeBlocks(fn)) reorder(fn)
}

/** Gives whether there were any to merge. */
function mergeBlocks({ blocks }: Fn): boolean {
  const sources = sourcesOf(blocks)
  const merged = blocks.map(() => false)
  let changed = false
  for (const block of blocks) {
    while (!merged[block.number] && block.exit.kind === "jump") {
      const next = block.exit.next[0]
      const own = sources[next.number]
      if (next === block || next.region !== block.region) break
      const isOnlyWay = own.length === 1
      if (isOnlyWay) block.brief &&= next.brief
      else if (!decidesExit(block, next) || own.some(({ number }) => number >= next.number)) break
      else for (const after of next.exit.next) sources[after.number].push(block)
      for (const statement of next.statements) block.statements.push(isOnlyWay ? statement : copyStep(statement))
      block.exit = isOnlyWay ? next.exit : copyStep(next.exit)
      merged[next.number] ||= isOnlyWay
      changed = true
    }
  }
  return changed
}

function endsInJump({ exit }: Block): boolean {
  return exit.kind === "jump"
}

function isEmpty({ statements, exit }: Block): boolean {
  return statements.length === 0 && exit.kind === "jump"
}

function pastEmptyBlocks(start: Block): Block {
  const passed: Block[] = []
  let block = start
  while (isEmpty(block) && !passed.includes(block)) {
    // An endless loop around brief code is not itself brief.
    if (!block.brief && block.exit.next[0].brief) break
    passed.push(block)
    block = block.exit.next[0]
  }
  return block
}

function settleBranch(fn: Fn, block: Block): void {
  const { exit } = block
  for (let test = exit.args[0]; test.kind === "operation" && test.operator === "!"; test = exit.args[0]) {
    exit.args = test.args
    exit.next = exit.next.toReversed()
  }
  const test = exit.args[0]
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
