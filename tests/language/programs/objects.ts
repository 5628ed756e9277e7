import { attempt, below, pick, text } from "./dice"

const key = () => pick(["a", "b", "7", "10", "2", "02", "-1", "1.5", "#", "#ff0000", "", "length", "é"])

function value(depth: number): unknown {
  const kind = below(depth > 0 ? 8 : 4)
  if (kind === 0) return pick([null, undefined, true, NaN])
  if (kind === 1) return pick([0, -3, 0.1 + 0.2, 3e9, 1e21])
  if (kind < 4) return text('ab"\\\n\b\u0001é€', 4)
  return kind < 6 ? Array.from({ length: below(3) }, () => value(depth - 1)) : record(depth - 1)
}

function record(depth: number): Record<string, unknown> {
  const result: Record<string, unknown> = {}
  for (let left = below(5); left > 0; left--) result[key()] = value(depth)
  return result
}

for (let round = 0; round < 100; round++) {
  const object = record(2)
  const name = key()
  const json = JSON.stringify(object)
  console.log(json, JSON.stringify(JSON.parse(json)) === json)
  if (round % 10 === 0) console.log(JSON.stringify(object, null, pick([1, 2, "\t"])))
  console.log(`${name in object} ${Object.hasOwn(object, name)} ${Object.keys(object)}`)
  const { a, ...rest } = object
  console.log(JSON.stringify([a, Object.entries(rest), Object.values({ ...record(0), ...rest })]))
  console.log(JSON.stringify(Object.assign(Object.fromEntries([[name, 1]]), record(0), record(0))))
  console.log(JSON.stringify(object, (_, inner) => (typeof inner === "string" ? undefined : inner)))
  console.log(JSON.stringify(JSON.parse(json, (_, inner) => (typeof inner === "number" ? inner + 1 : inner))))
}

class Hero {
  #secret = 1
  hp = 3
  get level(): number {
    return this.#secret
  }
  set level(next: number) {
    this.#secret = next * 2
  }
}
const hero = Object.assign(new Hero(), { level: 4 })
console.log(
  hero.level,
  JSON.stringify(hero),
  Object.keys({ ...hero }).join(),
  "level" in hero,
  Object.hasOwn(hero, "level"),
)
for (const field of ["hp", "level"] as const) hero[field] += 1
console.log(hero.hp, hero.level)

const box = {
  width: 2,
  get area(): number {
    return this.width ** 2
  },
}
console.log(JSON.stringify(box), Object.keys(box).join(), { ...box }.area, JSON.stringify({ toJSON: () => [1] }))

class Colors {
  static red = 1
  static blue = 2
  static count(): number {
    return 2
  }
  shade = 0
}
console.log(Object.entries(Colors).join(), Colors.count())

const loop: { next?: unknown } = {}
loop.next = [loop]
console.log(attempt(() => JSON.stringify(loop)))
for (const broken of ["{", "", "[1,]", "é", "{'a':1}"]) console.log(attempt(() => JSON.parse(broken)))

const mixed: unknown[] = [0, 1, "1", "", " ", true, false, null, undefined, [], [1], {}, NaN, 0.5]
for (const a of mixed) {
  const [left, others] = [a as number, mixed as number[]]
  console.log(others.map(right => +(left == right)).join(""), Boolean(a), String(a), Number(a))
}

console.log([1, "two", [0.5, null], { a: undefined, "b c": 'it"s' }], {}, [], hero)
console.log(new Map([["a", { b: 1 }]]), new Set([1, 2]), new Uint8Array(2), { a: { b: { c: { d: 1 } } } })
console.log("%s has %d%% left", "hero", 50, "over")
