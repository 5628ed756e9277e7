// Promises as values. An awaited call simply blocks its fiber, so a Task is made only for a call that is not awaited.
import * as ds from "@devicescript/core"

interface Fiber {
  resume(): void
}

interface Scheduler {
  Fiber: { self(): Fiber }
  /** With no time limit, and a sleep of 0, neither sets the timer that an RP2040 can lose. */
  suspend(): void
  sleep(ms: 0): void
}

type Work = () => unknown
type Handler = ((value: unknown) => unknown) | null

/** How often a failed task gives way before it counts as ignored. A busy fiber pauses now and then without waiting. */
const GRACE_TURNS = 16

let waiting: Fiber[] = []
/** How many fibers are in `spawn`, and so have had no chance to take up their new task. */
let starting = 0

/** @rare */
function waitForNews(): void {
  waiting.push((ds as unknown as Scheduler).Fiber.self())
  ;(ds as unknown as Scheduler).suspend()
}

/**
 * Every waiting fiber looks again at what it waits for, once this one pauses.
 * @rare
 */
export function announce(): void {
  for (const fiber of waiting) fiber.resume()
  waiting = []
}

export function waitUntil(ready: () => boolean): void {
  while (!ready()) waitForNews()
}

function letOthersRun(): void {
  ;(ds as unknown as Scheduler).sleep(0)
}

export class Task {
  done = false
  failed = false
  /** The value, or what was thrown. */
  outcome: unknown
  observed = false

  /** Waits for the task, then gives its value or throws. */
  result(): unknown {
    this.observed = true
    while (!this.done) waitForNews()
    if (this.failed) throw this.outcome
    return this.outcome
  }

  then(onValue?: Handler, onFailure?: Handler): Task {
    return this.followedBy(async () => {
      const handler = this.failed ? onFailure : onValue
      return typeof handler === "function" ? await handler(this.outcome) : this.result()
    })
  }

  catch(onFailure?: Handler): Task {
    return this.then(undefined, onFailure)
  }

  finally(action: () => unknown): Task {
    return this.followedBy(async () => {
      settle(await action())
      return this.result()
    })
  }

  private followedBy(work: Work): Task {
    this.observed = true
    return spawn(async () => {
      // A handler never runs before the code that attached it has paused.
      letOthersRun()
      while (!this.done) waitForNews()
      return await work()
    })
  }
}

async function run(task: Task, work: Work, starter: Fiber): Promise<void> {
  starter.resume()
  try {
    task.outcome = settle(await work())
  } catch (error) {
    task.outcome = error
    task.failed = true
  }
  task.done = true
  announce()
  for (let turn = 0; task.failed && !task.observed; turn++) {
    if (turn === GRACE_TURNS) throw task.outcome
    letOthersRun()
    while (starting > 0) waitForNews()
  }
}

/**
 * Runs `work` in a new fiber until it first waits. A failure that nothing takes up ends the program.
 * @rare
 */
export function spawn(work: Work): Task {
  const task = new Task()
  starting++
  ;(run as unknown as { start(...values: unknown[]): void }).start(
    task,
    work,
    (ds as unknown as Scheduler).Fiber.self(),
  )
  ;(ds as unknown as Scheduler).suspend()
  starting--
  announce()
  return task
}

/** What `await value` gives. */
export function settle(value: unknown): unknown {
  return value instanceof Task ? value.result() : value
}
