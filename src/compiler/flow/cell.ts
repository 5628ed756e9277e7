import { type Facts, join, NOTHING, widened } from "./facts"

/** A range may grow this many times before it is widened. */
const EXACT_GROWTHS = 6

/** Something that holds a value, such as a variable or a field. Its facts only ever grow. */
export class Cell {
  facts: Facts = NOTHING
  growths = 0
  /** The tasks that have read it since it last grew. */
  readers: number[] | undefined = undefined
}

/** Runs tasks, and runs each again whenever a cell that it has read grows. */
export class Solver {
  /** A measure of the time taken so far that is the same on every computer. */
  work = 0
  private readonly tasks: (() => void)[] = []
  private due = new Uint8Array(1024)
  private current = -1

  /** Until then, reads are recorded. Afterwards they only look. */
  get solving(): boolean {
    return this.current >= 0
  }

  add(task: () => void): void {
    const number = this.tasks.push(task) - 1
    if (number === this.due.length) {
      const longer = new Uint8Array(2 * number)
      longer.set(this.due)
      this.due = longer
    }
    this.due[number] = 1
  }

  read(cell: Cell): Facts {
    const { current } = this
    const { readers } = cell
    if (current < 0) return cell.facts
    if (!readers) cell.readers = [current]
    else if (readers[readers.length - 1] !== current) readers.push(current)
    this.work += 1 + cell.facts.sites.length
    return cell.facts
  }

  write(cell: Cell, facts: Facts): void {
    const grown = join(cell.facts, facts)
    if (grown === cell.facts) return
    const moved = grown.min !== cell.facts.min || grown.max !== cell.facts.max
    cell.facts = moved && ++cell.growths > EXACT_GROWTHS ? widened(cell.facts, grown) : grown
    if (cell.readers) for (const reader of cell.readers) this.due[reader] = 1
    cell.readers = undefined
  }

  /**
   * Sweeps through the tasks in the order of their making, which is mostly that in which values flow.
   * Gives whether it was done within `mostWork`.
   */
  solve(mostWork: number): boolean {
    for (let next = this.due.indexOf(1); next >= 0 && this.work <= mostWork;) {
      this.due[(this.current = next)] = 0
      this.tasks[next]()
      next = this.due[next + 1] ? next + 1 : this.due.indexOf(1, next)
      if (next < 0) next = this.due.indexOf(1)
    }
    this.current = -1
    return this.work <= mostWork
  }
}
