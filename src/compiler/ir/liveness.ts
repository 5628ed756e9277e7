import { sourcesOf } from "./graph"
import type { Block, Fn, Variable } from "./nodes"
import { Notes } from "./notes"
import { eachRead } from "./walk"

/** Whether only `fn`'s own statements can see a variable, so that a pass may reason about every use. */
export function isPrivate(variable: Variable, fn: Fn): boolean {
  return variable.owner === fn && !variable.shared && !variable.pinned
}

/** The blocks, by number, that write a variable, and those that read it before they do. */
interface Uses {
  variable: Variable
  writers: number[]
  readers: number[]
}

/** Which of a function's private variables hold a value that may yet be read. The blocks must keep their order. */
export class Liveness {
  private readonly entering: Variable[][]
  private readonly sources: Block[][]
  /** The variable that each block was last found to write. */
  private readonly written: (Variable | undefined)[]

  constructor(private readonly fn: Fn) {
    this.sources = sourcesOf(fn.blocks)
    this.entering = fn.blocks.map(() => [])
    this.written = fn.blocks.map(() => undefined)
    for (const uses of usesAcrossBlocks(fn)) this.follow(uses)
  }

  /** Each use is followed backwards to its definitions, so the work is that of the answer. */
  private follow({ variable, writers, readers: pending }: Uses): void {
    for (const number of writers) this.written[number] = variable
    for (let i = 0; i < pending.length; i++) {
      const number = pending[i]
      const live = this.entering[number]
      if (live.length > 0 && live[live.length - 1] === variable) continue
      live.push(variable)
      for (const before of this.sources[number]) {
        const isThrownTo = before.region?.handler === this.fn.blocks[number]
        if (isThrownTo || this.written[before.number] !== variable) pending.push(before.number)
      }
    }
  }

  before(block: Block): readonly Variable[] {
    return this.entering[block.number]
  }

  /** What the block's handler reads, which is live at every point of it. */
  onThrow({ region }: Block): readonly Variable[] {
    return region ? this.before(region.handler) : NONE
  }

  /** A new set, which the caller may change as it walks back through the block. */
  after(block: Block): Set<Variable> {
    const live = new Set(this.onThrow(block))
    for (const next of block.exit.next) for (const variable of this.before(next)) live.add(variable)
    return live
  }

  /** The same, and cheaper: new notes in which each live variable has `note`. */
  notesAfter<Note>(block: Block, note: Note): Notes<Note | undefined> {
    const notes = new Notes<Note | undefined>()
    for (const variable of this.onThrow(block)) notes.set(variable, note)
    for (const next of block.exit.next) for (const variable of this.before(next)) notes.set(variable, note)
    return notes
  }
}

const NONE: Variable[] = []

/** Most variables are written and read within one block, and are left out. */
function usesAcrossBlocks(fn: Fn): Uses[] {
  const lastWriters = new Notes<Block>()
  const found = new Map<Variable, Uses>()
  let block: Block
  const use = (variable: Variable): void => {
    if (!isPrivate(variable, fn) || lastWriters.get(variable) === block) return
    const uses = found.get(variable)
    if (uses) uses.readers.push(block.number)
    else found.set(variable, { variable, writers: [], readers: [block.number] })
  }
  for (block of fn.blocks) {
    for (const { args, target } of block.statements) {
      eachRead(args, use)
      if (target) lastWriters.set(target, block)
    }
    eachRead(block.exit.args, use)
  }
  for (const { statements, number } of found.size > 0 ? fn.blocks : [])
    for (const { target } of statements) if (target) found.get(target)?.writers.push(number)
  return [...found.values()]
}
