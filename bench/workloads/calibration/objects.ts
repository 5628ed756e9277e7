// Fields, methods, closures, arrays, exceptions and the other ways of reaching a value.
import { roll } from "./dice"

class Body {
  x = 1
  y = 2
  velocityX = 3
  velocityY = 4
  width = 5
  height = 6
  label?: string

  move(by: number): number {
    this.x += this.velocityX * by
    this.y += this.velocityY
    return this.height
  }
}

class Actor extends Body {
  health = 3
  frame = 0
  isVisible = true

  constructor(public name: string) {
    super()
  }

  hurt(): void {
    this.health--
  }
}

const add = (a: number, b: number, c: number, d: number, e: number): number => a + b + c + d + e
const count = (...values: number[]): number => values.length
const table: Record<string, number> = { north: 1, east: 2, south: 3, west: 4, größe: 5 }
const keys = Object.keys(table)
const kinds: unknown[] = [1, "a", undefined, null, true, table, keys, add, 1.5]
let total = 0

function counter(): () => number {
  let calls = 0
  return () => ++calls
}

function attempt(fails: boolean): number {
  try {
    if (fails) throw new Error("no")
    return 1
  } catch {
    return 2
  } finally {
    total++
  }
}

for (let i = 0; i < 50; i++) {
  const actor = new Actor("bat")
  const body = i & 1 ? actor : new Body()
  const point = { x: i, y: actor.frame, z: body.label ?? "" }
  actor.hurt()
  total += body.move(2) + point.x + point.y + point.z.length + actor.name.length + (actor.isVisible ? 1 : 0)
  if (body instanceof Actor) total += body.health + body.width

  const next = counter()
  total += next() + next() + add(i, 2, 3, 4, 5) + count(1, i, 3) + attempt(roll(3) === 0)
  table[keys[roll(5)]] += Object.values(table).length
  const kind = kinds[roll(9)]
  if (typeof kind === "number" || Array.isArray(kind) || kind === undefined || kind === null || !kind) total++
  if (kind === kinds[roll(9)] || keys[roll(5)] === "south") total++

  const copy: Partial<typeof point> = Object.assign({}, point)
  delete copy.x
  total += table.größe + (copy.y ?? 0)

  const list = [1, 2, 3]
  for (let left = roll(24); left > 0; left--) list.push(left)
  list[roll(3)] = list[list.length - 1]
  list.unshift(list.pop() ?? 0)
  total += (list.shift() ?? 0) + list.slice(roll(3)).length + count(...list.slice(0, 4))
  for (const value of list.slice(-3)) total += value
}
console.log(total)
