import { below, pick } from "./dice"

const things = [{}, {}, [], () => 1]
const others: unknown[] = [...things, "a", "b", "1", "constructor", "", 0.5, NaN, 2 ** 32, null, undefined, true]
const key = (range: number) => (below(3) === 0 ? pick(others) : below(range) * pick([1, 1, -1, 65536]))
const label = (item: unknown) => (others.includes(item) ? `#${others.indexOf(item)}` : `${item}`)

for (const range of [3, 20, 60]) {
  const map = new Map<unknown, number>()
  const set = new Set<unknown>()
  // These two walks stay open while the collections change under them.
  let [mapWalk, setWalk] = [map.entries(), set.values()]
  for (let round = 0; round < 600; round++) {
    const k = key(range)
    const action = below(100)
    if (action < 50) console.log(map.set(k, round).size, set.add(k).size)
    else if (action < 75) console.log(map.delete(k), set.delete(k))
    else if (action < 88) console.log(map.get(k), map.has(k), set.has(k))
    else if (action < 99) {
      const [entry, item] = [mapWalk.next(), setWalk.next()]
      console.log(entry.value?.[1], entry.done, label(item.value), item.done)
      if (entry.done) [mapWalk, setWalk] = [map.entries(), set.values()]
    } else {
      console.log(`${[...map.keys()].map(label)} ${[...map.values()]} ${Array.from(set, label)}`)
      map.clear()
      set.clear()
    }
  }
}

const frontier = new Set([1])
for (const n of frontier)
  if (n < 40)
    frontier
      .add(n * 2)
      .add(n * 3)
      .delete(n)
console.log(`${[...frontier]} ${[...new Set("hello")]} ${[...new Map(new Map([[1, 2]]))]} ${JSON.stringify(frontier)}`)

class Bag extends Map<string, number> {
  count(name: string): number {
    return this.get(name) ?? 0
  }
}
const bag = new Bag([["gem", 2]])
bag.forEach((count, name, all) => console.log(name, count, all === bag, bag.count("key"), bag instanceof Map))
