import { type Facts, join, NOTHING, widened } from "./facts"

/** A range may grow this many times before it is widened. */
const EXACT_GROWTHS = 6

/** Something that holds a value, such as a variable or a field. Its facts only ever grow. */
export class Cell {
  facts: Facts = NOTHING
  growths = 0
  readers?: Set<Task>
}

interface Task {
  run(): void
  queued: boolean
}

/** Runs tasks, and runs each again whenever a cell that it has read grows. */
export class Solver {
  private queue: Task[] = []
  private current?: Task

  /** Until then, reads are recorded. Afterwards they only look. */
  get solving(): boolean {
    return this.current !== undefined
  }

  add(run: () => void): void {
    this.queue.push({ run, queued: true })
  }

  read(cell: Cell): Facts {
    if (this.current) (cell.readers ??= new Set()).add(this.current)
    return cell.facts
  }

  write(cell: Cell, facts: Facts): void {
    const grown = join(cell.facts, facts)
    if (grown === cell.facts) return
    const moved = grown.min !== cell.facts.min || grown.max !== cell.facts.max
    cell.facts = moved && ++cell.growths > EXACT_GROWTHS ? widened(cell.facts, grown) : grown
    for (const task of cell.readers ?? []) {
      if (!task.queued) this.queue.push(task)
      task.queued = true
    }
  }

  solve(): void {
    while (this.queue.length > 0) {
      const round = this.queue
      this.queue = []
      for (this.current of round) {
        this.current.queued = false
        this.current.run()
      }
    }
    this.current = undefined
  }
}
