// The shape of a function's control flow.
import { blockBeside, jump } from "./make"
import type { Block, Fn } from "./nodes"

/** Where control can go from a block, by its exit or by an exception. */
export function successors({ exit, region }: Block): Block[] {
  return region ? [...exit.next, region.handler] : exit.next
}

function numberBlocks(blocks: Block[]): void {
  for (let i = 0; i < blocks.length; i++) blocks[i].number = i
}

/**
 * Drops the blocks that cannot be reached, and numbers the others in flow order: each before its successors except
 * around a loop, and a branch's `yes` side first.
 */
export function reorder(fn: Fn): void {
  const order: Block[] = []
  // Meanwhile a block that has been met has a negative number, which counts the successors that it has yet to visit.
  const enter = (block: Block): Block => ((block.number = ~successors(block).length), block)
  const path = [enter(fn.blocks[0])]
  for (let top = 0; top >= 0;) {
    const block = path[top]
    if (block.number === ~0) order.push(path[top--])
    else {
      const next = successors(block)[~++block.number]
      if (next.number >= 0) path[++top] = enter(next)
    }
  }
  numberBlocks((fn.blocks = order.reverse()))
}

/** Numbers the blocks, and lists by number those that lead to each. */
export function sourcesOf(blocks: Block[]): Block[][] {
  numberBlocks(blocks)
  const sources = blocks.map(() => NO_BLOCKS)
  for (let b = 0; b < blocks.length; b++) {
    const block = blocks[b]
    const next = successors(block)
    for (let i = 0; i < next.length; i++) {
      // An array that is pushed to takes room for sixteen more.
      const { number } = next[i]
      const own = sources[number]
      if (own.length === 0) sources[number] = [block]
      else if (own.length === 1) sources[number] = [own[0], block]
      else own.push(block)
    }
  }
  return sources
}

const NO_BLOCKS: Block[] = []

/** The same, for a pass that goes on to add or move blocks. */
export function predecessorsOf(blocks: Block[]): Map<Block, Block[]> {
  return new Map(sourcesOf(blocks).map((sources, i) => [blocks[i], sources.slice()]))
}

export interface Loop {
  header: Block
  /** The blocks that go back to the header. */
  latches: Block[]
  blocks: Set<Block>
}

function goesBack(block: Block): boolean {
  const next = successors(block)
  for (let i = 0; i < next.length; i++) if (next[i].number <= block.number) return true
  return false
}

/** The loops of blocks in flow order, inner ones first. */
export function loopsOf(blocks: Block[]): Loop[] {
  const loops: Loop[] = []
  numberBlocks(blocks)
  if (!blocks.some(goesBack)) return loops
  const sources = sourcesOf(blocks)
  for (const header of blocks) {
    // A block's sources are in order, so a latch would be the last.
    const own = sources[header.number]
    if (own.length === 0 || own[own.length - 1].number < header.number) continue
    const latches = own.filter(({ number }) => number >= header.number)
    const members = new Set([header, ...latches])
    for (const member of members) if (member !== header) for (const block of sources[member.number]) members.add(block)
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
