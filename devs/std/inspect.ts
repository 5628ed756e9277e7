// Values as console.log shows them: as Node does, but always on one line.
import { includes, map } from "./array"
import { errorText, isError, isObject, toText } from "./convert"
import { Collection, toArray } from "./iteration"
import { type Bag, getIndex, ownKeys } from "./properties"

const DEEPEST = 2
const MOST_ITEMS = 100

function quote(text: string): string {
  const mark = text.indexOf("'") < 0 ? "'" : text.indexOf('"') < 0 ? '"' : "`"
  let result = ""
  for (let i = 0; i < text.length; i++) {
    const escape = "nt\\"["\n\t\\".indexOf(text[i])]
    result += escape === undefined ? text[i] : "\\" + escape
  }
  return mark + result + mark
}

function keyText(key: string): string {
  for (let i = 0; i < key.length; i++) {
    const place = "0123456789_abcdefghijklmnopqrstuvwxyz".indexOf(key[i].toLowerCase())
    if (place < (i === 0 ? 10 : 0)) return quote(key)
  }
  return key === "" ? quote(key) : key
}

function bracket(open: string, parts: string[], close: string): string {
  return parts.length === 0 ? open + close : open + " " + parts.join(", ") + " " + close
}

function listed<T>(items: T[], show: (item: T) => string): string[] {
  const parts = map(items.slice(0, MOST_ITEMS), show)
  const more = items.length - MOST_ITEMS
  if (more > 0) parts.push("... " + more + (more === 1 ? " more item" : " more items"))
  return parts
}

/** @rare */
function nested(value: unknown, parents: unknown[]): string {
  if (typeof value === "string") return quote(value)
  if (typeof value === "function") return "[Function]"
  if (!isObject(value) || value instanceof Buffer) return typeof value === "number" ? toText(value) : "" + value
  if (isError(value)) return "[" + errorText(value) + "]"
  if (includes(parents, value)) return "[Circular]"

  const name = Array.isArray(value) ? "Array" : className(value)
  if (parents.length > DEEPEST) return "[" + name + "]"
  const path = parents.slice()
  path.push(value)
  const show = (item: unknown): string => nested(item, path)

  if (Array.isArray(value)) return bracket("[", listed(value, show), "]")
  if (value instanceof Collection) {
    const items = toArray(value)
    const head = name + "(" + items.length + ") "
    if (name === "Set") return bracket(head + "{", listed(items, show), "}")
    if (name !== "Map") return bracket(head + "[", listed(items, show), "]")
    const pairs = listed(items as unknown[][], pair => show(pair[0]) + " => " + show(pair[1]))
    return bracket(head + "{", pairs, "}")
  }
  const fields = map(ownKeys(value), key => keyText(key) + ": " + show(getIndex(value, key)))
  return bracket(name === "Object" ? "{" : name + " {", fields, "}")
}

function className(value: object): string {
  const name = ((value as Bag).constructor as { name?: string } | undefined)?.name
  // The VM spells its own in lower case.
  return name === undefined || name === "object" ? "Object" : name
}

export function inspect(value: unknown): string {
  return typeof value === "string" ? value : isError(value) ? errorText(value) : nested(value, [])
}

/**
 * Joins the values with spaces, after filling any %s, %d, %i, %f, %o or %O in the first.
 * @rare
 */
export function format(values: unknown[]): string {
  const parts = map(values, inspect)
  const pattern = values[0]
  if (typeof pattern !== "string" || pattern.indexOf("%") < 0) return parts.join(" ")
  let text = ""
  let used = 1
  for (let i = 0; i < pattern.length; i++) {
    const code = pattern[i] === "%" ? (pattern[i + 1] ?? ".") : "."
    if (code === "%") text += pattern[i++]
    else if (used < parts.length && "sdifoO".indexOf(code) >= 0) {
      text += code === "i" ? toText((values[used] as number) | 0) : parts[used]
      used++
      i++
    } else text += pattern[i]
  }
  parts[used - 1] = text
  return parts.slice(used - 1).join(" ")
}
