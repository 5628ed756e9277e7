// Seeded inputs, the same on Node and on the VM.
let state = 1

/** From 0 to limit - 1. */
export function below(limit: number): number {
  state = (Math.imul(state, 1664525) + 1013904223) | 0
  return Math.floor(((state >>> 4) / 2 ** 28) * limit)
}

export function pick<T>(items: readonly T[]): T {
  return items[below(items.length)]
}

/** All 53 bits are used, from 0 up to 1. */
export function fraction(): number {
  return (below(2 ** 26) * 2 ** 27 + below(2 ** 27)) / 2 ** 53
}

/** A position or count, in or out of range. */
export function position(): number {
  return below(4) > 0 ? below(15) - 6 : pick([0.5, -0.5, 1.9, -1.9, NaN, Infinity, -Infinity, 2 ** 32 + 1, -(2 ** 31)])
}

export function text(alphabet: string, longest: number): string {
  let result = ""
  for (let left = below(longest + 1); left > 0; left--) result += alphabet[below(alphabet.length)]
  return result
}

/** What `action` gives, or the kind of error that it throws. */
export function attempt(action: () => unknown): string {
  try {
    return `${action()}`
  } catch (error) {
    return (error as Error).name ?? "SyntaxError"
  }
}
