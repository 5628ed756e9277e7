// The VM's fibers. One runs until it waits, and none of these sets the timer that an RP2040 can lose.
import * as ds from "@devicescript/core"

export interface Fiber {
  /** Lets a suspended fiber go on, once the running one waits. */
  resume(): void
  /** Ends it where it stands. */
  terminate(): void
}

interface Scheduler {
  Fiber: { self(): Fiber }
  suspend(): Promise<void>
  sleep(ms: 0): void
}

/** Runs `work` in a new fiber, once the running one waits. */
export function startFiber(work: () => Promise<void>): Fiber {
  return (work as unknown as { start(): Fiber }).start()
}

export function runningFiber(): Fiber {
  return (ds as unknown as Scheduler).Fiber.self()
}

/** Stops the running fiber until another resumes it. */
export async function suspend(): Promise<void> {
  await (ds as unknown as Scheduler).suspend()
}

/** As `suspend`, for a function that is not async. */
export function standBy(): void {
  ;(ds as unknown as { suspend(): void }).suspend()
}

/** Restarts the count of steps after which the VM ends a program that does not wait. Other fibers may run. */
export function breathe(): void {
  ;(ds as unknown as Scheduler).sleep(0)
}
