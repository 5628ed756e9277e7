let state = 1

/** A whole number below `limit`. Unlike Math.random, it follows the same course on every host. */
export function roll(limit: number): number {
  state = (Math.imul(state, 1103515245) + 12345) | 0
  return ((state >>> 16) * limit) >> 16
}
