// Array's own members.
import { checkLength } from "./array"
import { toInteger } from "./integers"
import { isIterable, type Source, toArray } from "./iteration"

export function construct(...items: unknown[]): unknown[] {
  if (items.length !== 1) return items
  const length = items[0]
  if (typeof length !== "number") return [length]
  checkLength(length)
  return new Array(length)
}
export { construct as call }

export function isArray(value: unknown): boolean {
  return Array.isArray(value)
}

export function of<T>(...items: T[]): T[] {
  return items
}

function copyOf<T>(source: Source<T> | ArrayLike<T>): T[] {
  if (Array.isArray(source)) return source.slice()
  if (isIterable(source)) return toArray(source as Source<T>)
  const like = source as ArrayLike<T>
  const items = new Array<T>(Math.max(0, toInteger(like.length)))
  // Nearly always there is a length and nothing else.
  if (Object.keys(like).length > 1) for (let i = 0; i < items.length; i++) items[i] = like[i]
  return items
}

export function from<T>(source: Source<T> | ArrayLike<T>, change?: (item: T, index: number) => T): T[] {
  const items = copyOf(source)
  if (change !== undefined) for (let i = 0, length = items.length; i < length; i++) items[i] = change(items[i], i)
  return items
}
