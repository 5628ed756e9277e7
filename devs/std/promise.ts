// Promise's own members. Each blocks like any async function, so one that is awaited at once needs no fiber.
import { every, find, map } from "./array"
import { type Source, toArray } from "./iteration"
import { announce, settle, Task, waitUntil } from "./task"

export async function construct(
  executor: (resolve: (value: unknown) => void, reject: (reason: unknown) => void) => void,
): Promise<unknown> {
  const task = new Task()
  const finish = (outcome: unknown, failed: boolean): void => {
    if (task.done) return
    task.done = true
    task.outcome = outcome
    task.failed = failed
    announce()
  }
  try {
    executor(
      value => finish(value, false),
      reason => finish(reason, true),
    )
  } catch (error) {
    finish(error, true)
  }
  return settle(task.result())
}

export async function resolve(value?: unknown): Promise<unknown> {
  return settle(value)
}

export async function reject(reason: unknown): Promise<never> {
  throw reason
}

function isDone(value: unknown): boolean {
  return !(value instanceof Task) || value.done
}

function hasFailed(value: unknown): value is Task {
  return value instanceof Task && value.failed
}

function observe(source: Source<unknown>): unknown[] {
  const values = toArray(source).slice()
  for (const value of values) if (value instanceof Task) value.observed = true
  return values
}

export async function all(source: Source<unknown>): Promise<unknown[]> {
  const values = observe(source)
  waitUntil(() => every(values, isDone) || find(values, hasFailed) !== undefined)
  settle(find(values, hasFailed))
  return map(values, settle)
}

export async function allSettled(source: Source<unknown>): Promise<unknown[]> {
  const values = observe(source)
  waitUntil(() => every(values, isDone))
  return map(values, value =>
    hasFailed(value) ? { status: "rejected", reason: value.outcome } : { status: "fulfilled", value: settle(value) },
  )
}

export async function race(source: Source<unknown>): Promise<unknown> {
  const values = observe(source)
  waitUntil(() => !every(values, value => !isDone(value)))
  return settle(find(values, isDone))
}
