// Guesses how often code runs, to spend bytes where they buy time.
import type { Census } from "./census"
import { type Loop, loopDepths, loopsOf } from "./graph"
import type { Block, Fn, Program } from "./nodes"

export const TURNS = 6

/** How often each block runs for one call of its function. The blocks must be in flow order. */
export function blockFrequencies({ blocks }: Fn, turnsOf: (loop: Loop) => number = () => TURNS): Map<Block, number> {
  const loops = loopsOf(blocks)
  const scale = new Map(blocks.map(block => [block, 1]))
  for (const loop of loops) {
    const turns = turnsOf(loop)
    for (const block of loop.blocks) scale.set(block, scale.get(block)! * turns)
  }
  const share = new Map([[blocks[0], 1]])
  const frequencies = new Map<Block, number>()
  for (const block of blocks) {
    const own = Math.min(1, share.get(block) ?? 0)
    frequencies.set(block, own * scale.get(block)!)
    const likely = block.exit.next.filter(next => next.exit.kind !== "throw" && !next.rare)
    // Every entry to a loop both goes round it and leaves it.
    const leavesLoop = likely.some(next => scale.get(next)! < scale.get(block)!)
    for (const next of likely) share.set(next, (share.get(next) ?? 0) + own / (leavesLoop ? 1 : likely.length))
  }
  return frequencies
}

/** Gives a test for the blocks that run at most once in the program's life. */
export function runsOnce({ main }: Program, census: Census): (fn: Fn, block: Block) => boolean {
  const depths = new Map<Fn, Map<Block, number>>()
  const calledOnce = new Map([[main, true]])
  const test = (fn: Fn, block: Block): boolean => {
    if (!calledOnce.has(fn)) {
      const calls = census.calls.get(fn) ?? []
      calledOnce.set(fn, false)
      calledOnce.set(fn, calls.length === 1 && !census.values.has(fn) && test(calls[0].fn, calls[0].block))
    }
    if (!calledOnce.get(fn)) return false
    if (!depths.has(fn)) depths.set(fn, loopDepths(fn.blocks))
    return !depths.get(fn)!.has(block)
  }
  return test
}
