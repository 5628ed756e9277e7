// Promise. An awaited call blocks its fiber until it is done, so a promise here is simply its value.

export async function resolve<T>(value?: T): Promise<T | undefined> {
  return value
}

export async function reject(reason: unknown): Promise<never> {
  throw reason
}
