// A tiny loop with a few known turns, such as `includes` on a constant list, becomes straight code.
import { canCopy, copyLoop, limitOf } from "../ir/counted-loops"
import { type Loop, loopsOf, predecessorsOf, reorder } from "../ir/graph"
import { isOperation, jump, numberOf } from "../ir/make"
import type { Block, Fn } from "../ir/nodes"
import { sizeOf } from "../ir/walk"

const MOST_TURNS = 6
const LARGEST_LOOP = 24

/** Gives whether any loop was unrolled. */
export function unrollShortLoops(fn: Fn): boolean {
  const predecessors = predecessorsOf(fn.blocks)
  let unrolled = false
  for (const loop of loopsOf(fn.blocks)) {
    const entries = predecessors.get(loop.header)!.filter(block => !loop.blocks.has(block))
    const turns =
      entries.length === 1 && sizeOf([...loop.blocks]) <= LARGEST_LOOP && canCopy(loop) ? turnsOf(loop, entries[0]) : 0
    if (turns < 1 || turns > MOST_TURNS) continue
    let [before] = entries
    let header = loop.header
    for (let turn = 0; turn < turns; turn++) {
      const copies = copyLoop(fn, loop)
      redirect(before, header, copies.get(loop.header)!)
      ;[before, header] = [copies.get(loop.latches[0])!, copies.get(loop.header)!]
    }
    const last = copyLoop(fn, loop).get(loop.header)!
    last.exit = jump(last.exit.next[1], last.exit.at)
    redirect(before, header, last)
    unrolled = true
  }
  if (unrolled) reorder(fn)
  return unrolled
}

function redirect({ exit }: Block, from: Block, to: Block): void {
  exit.next = exit.next.map(next => (next === from ? to : next))
}

function turnsOf(loop: Loop, entry: Block): number {
  const { counter, limit } = limitOf(loop) ?? {}
  const start = counter && entry.statements.findLast(({ target }) => target === counter)
  if (start?.kind !== "assign" || !isOperation(loop.header.exit.args[0], "<")) return 0
  return Math.ceil(numberOf(limit!)! - numberOf(start.args[0])!) || 0
}
