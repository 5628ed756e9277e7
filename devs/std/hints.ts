// Questions that the optimiser answers at build time where it can. Each body is the answer that is always safe.

/** Whether the VM holds the value as an integer, which its opcodes and natives treat as JavaScript does. */
export function isInt32(value: unknown): boolean {
  return ((value as number) | 0) === value
}

/** Turns the infinities into NaN, because the VM makes an int32 of 1 from them where JavaScript makes 0. */
export function finite(value: number): number {
  return value - value === 0 ? value : NaN
}

/** Whether the game calls `Object.freeze`. */
export function freezes(): boolean {
  return true
}

/** Whether any object owns a private field, an accessor or a mark, whose keys begin with "#". */
export function usesHiddenKeys(): boolean {
  return true
}
