import { sourcesOf, successors } from "./graph"
import type { Block, Fn, Statement, Variable } from "./nodes"
import { Notes } from "./notes"
import { eachRead, eachStatement, eachStep } from "./walk"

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
    this.entering = fn.blocks.map(() => NONE)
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
      if (live === NONE) this.entering[number] = [variable]
      else live.push(variable)
      const sources = this.sources[number]
      for (let s = 0; s < sources.length; s++) {
        const before = sources[s]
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
    const ways = successors(block)
    for (let way = 0; way < ways.length; way++) {
      const live = this.before(ways[way])
      for (let i = 0; i < live.length; i++) notes.set(live[i], note)
    }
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
  eachStep(fn, (step, own) => {
    block = own
    eachRead(step.args, use)
    const { target } = step as Statement
    if (target) lastWriters.set(target, block)
  })
  if (found.size > 0) eachStatement(fn, ({ target }, { number }) => target && found.get(target)?.writers.push(number))
  return [...found.values()]
}
