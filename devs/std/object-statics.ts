// Object's own members.
import { map } from "./array"
import { isObject, toText } from "./convert"
import { type Source, toArray } from "./iteration"
import { type Bag, isSequence, keysIn, ownKeys, ownValue, setIndex } from "./properties"

export { isSame as is } from "./convert"
export { hasOwn, ownKeys as keys } from "./properties"

export function values(object: unknown): unknown[] {
  return map(ownKeys(object), key => ownValue(object, key))
}

export function entries(object: unknown): [string, unknown][] {
  return map(ownKeys(object), key => [key, ownValue(object, key)])
}

export function fromEntries(pairs: Source<[unknown, unknown]>): Bag {
  const object: Bag = {}
  for (const pair of toArray(pairs)) object[toText(pair[0])] = pair[1]
  return object
}

export function assign<T>(target: T, ...sources: unknown[]): T {
  for (const source of sources) for (const key of keysIn(source)) setIndex(target, key, ownValue(source, key))
  return target
}

/** The VM cannot freeze an object, so the compiler looks for this mark before it changes one. An array can hold none. */
export function freeze<T>(object: T): T {
  if (isObject(object) && !isSequence(object)) (object as Bag)["#own frozen"] = true
  return object
}
