// The shape of a function's control flow.
import { blockBeside, jump } from "./make"
import type { Block, Fn } from "./nodes"

/** Where control can go from a block, by its exit or by an exception. */
export function successors({ exit, region }: Block): Block[] {
  return region ? [...exit.next, region.handler] : exit.next
}

/** The blocks that can be reached, each before its successors except around a loop, and a branch's `yes` side first. */
function inFlowOrder(entry: Block): Block[] {
  const order: Block[] = []
  const seen = new Set([entry])
  const path = [{ block: entry, pending: [...successors(entry)] }]
  while (path.length > 0) {
    const next = path.at(-1)!.pending.pop()
    if (!next) order.push(path.pop()!.block)
    else if (!seen.has(next)) {
      seen.add(next)
      path.push({ block: next, pending: [...successors(next)] })
    }
  }
  return order.reverse()
}

/** Drops the blocks that cannot be reached, and puts the others in flow order. */
export function reorder(fn: Fn): void {
  fn.blocks = inFlowOrder(fn.blocks[0])
}

export function predecessorsOf(blocks: Block[]): Map<Block, Block[]> {
  const predecessors = new Map(blocks.map((block): [Block, Block[]] => [block, []]))
  for (const block of blocks) for (const next of successors(block)) predecessors.get(next)!.push(block)
  return predecessors
}

export interface Loop {
  header: Block
  /** The blocks that go back to the header. */
  latches: Block[]
  blocks: Set<Block>
}

/** The loops of blocks in flow order, inner ones first. */
export function loopsOf(blocks: Block[], predecessors = predecessorsOf(blocks)): Loop[] {
  const loops: Loop[] = []
  const passed = new Set<Block>()
  for (const header of blocks) {
    const latches = predecessors.get(header)!.filter(block => !passed.has(block))
    passed.add(header)
    if (latches.length === 0) continue
    const members = new Set([header, ...latches])
    for (const member of members) if (member !== header) predecessors.get(member)!.forEach(block => members.add(block))
    loops.push({ header, latches, blocks: members })
  }
  return loops.reverse()
}

/** How many loops each block is in. Blocks in none are left out. */
export function loopDepths(blocks: Block[]): Map<Block, number> {
  const depths = new Map<Block, number>()
  for (const loop of loopsOf(blocks)) for (const block of loop.blocks) depths.set(block, (depths.get(block) ?? 0) + 1)
  return depths
}

/** Moves the statements from `index` on into a new block, to which `block` then jumps. */
export function splitBlock(fn: Fn, block: Block, index: number): Block {
  const rest = blockBeside(block, block.statements.splice(index), block.exit)
  block.exit = jump(rest, rest.statements[0]?.at ?? rest.exit.at)
  fn.blocks.push(rest)
  return rest
}

/** Puts a new, empty block on the edges from `sources` to `target`. */
export function insertBefore(fn: Fn, target: Block, sources: Block[]): Block {
  const block = blockBeside(target, [], jump(target, target.statements[0]?.at ?? target.exit.at))
  for (const { exit } of sources) exit.next = exit.next.map(next => (next === target ? block : next))
  fn.blocks.push(block)
  return block
}
