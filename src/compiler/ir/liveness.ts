import { predecessorsOf } from "./graph"
import type { Block, Fn, Variable } from "./nodes"
import { eachRead } from "./walk"

/** Whether only `fn`'s own statements can see a variable, so that a pass may reason about every use. */
export function isPrivate(variable: Variable, fn: Fn): boolean {
  return variable.owner === fn && !variable.shared && !variable.pinned
}

/** Which of a function's private variables hold a value that may yet be read. */
export class Liveness {
  private readonly entering = new Map<Block, Set<Variable>>()

  constructor(fn: Fn) {
    const written = new Map<Block, Set<Variable>>()
    const pending: [Block, Variable][] = []
    for (const block of fn.blocks) {
      const defined = new Set<Variable>()
      const use = (variable: Variable): void => {
        if (!defined.has(variable) && isPrivate(variable, fn)) pending.push([block, variable])
      }
      for (const { args, target } of block.statements) {
        eachRead(args, use)
        if (target) defined.add(target)
      }
      eachRead(block.exit.args, use)
      written.set(block, defined)
      this.entering.set(block, new Set())
    }

    // Each use is followed backwards to its definitions, so the work is that of the answer.
    const predecessors = predecessorsOf(fn.blocks)
    for (const [block, variable] of pending) {
      const live = this.entering.get(block)!
      if (live.has(variable)) continue
      live.add(variable)
      for (const before of predecessors.get(block)!) {
        if (before.region?.handler === block || !written.get(before)!.has(variable)) pending.push([before, variable])
      }
    }
  }

  before(block: Block): ReadonlySet<Variable> {
    return this.entering.get(block)!
  }

  /** A new set, which the caller may change as it walks back through the block. */
  after(block: Block): Set<Variable> {
    const live = new Set(this.onThrow(block))
    for (const next of block.exit.next) for (const variable of this.before(next)) live.add(variable)
    return live
  }

  /** What the block's handler reads, which is live at every point of it. */
  onThrow({ region }: Block): ReadonlySet<Variable> {
    return region ? this.before(region.handler) : NONE
  }
}

const NONE = new Set<Variable>()
