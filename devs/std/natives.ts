// The VM's natives that the standard types lack. In this folder `a.slice()` or `a % b` is the VM's own, faults and all.

interface NativeArray<T> {
  /** Opens `count` undefined slots at `index`, or with a negative count closes them. */
  insert(index: number, count: number): void
  pushRange(items: readonly T[]): number
}

interface NativeString {
  byteLength: number
  /** A negative `end` finds the last match that starts before -end. */
  indexOf(search: string, start: number, end: number): number
}

export function insertSlots<T>(array: T[], index: number, count: number): void {
  ;(array as unknown as NativeArray<T>).insert(index, count)
}

/** The VM leaves old values past an array's end, where a later write further out would revive them: wipe them. */
export function removeSlots<T>(array: T[], index: number, count: number): void {
  insertSlots(array, index, -count)
  const end = array.length
  insertSlots(array, end, count)
  insertSlots(array, end, -count)
}

export function append<T>(array: T[], items: readonly T[]): number {
  return (array as unknown as NativeArray<T>).pushRange(items)
}

export function isAscii(text: string): boolean {
  return (text as unknown as NativeString).byteLength === text.length
}

/** The last match that starts before `end`, which must be positive. */
export function lastMatchBefore(text: string, search: string, end: number): number {
  return (text as unknown as NativeString).indexOf(search, 0, -end)
}

/** C's strtod: the number that the text begins with, or NaN. */
export function leadingNumber(text: string): number {
  return +text
}
