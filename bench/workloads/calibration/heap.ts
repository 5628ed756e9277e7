// Allocation and collection, as the heap fills with different kinds of thing and breaks into pieces.
import { roll } from "./dice"

const makers: (() => unknown)[] = [
  () => Buffer.alloc(roll(300)),
  () => ({ x: 1, y: 2.5, name: "a" }),
  () => [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12],
  () => [[], {}, [[]]],
  () => `text ${roll(999)}`,
  () => {
    const captured = roll(9)
    return () => captured
  },
]

let total = 0

for (const make of makers) {
  const kept: unknown[] = []
  for (let round = 0; round < 12; round++) {
    for (let i = 0; i < 14; i++) kept.push(make())
    for (let i = 0; i < round; i++) kept[roll(kept.length)] = 0
    for (let i = 0; i < 8; i++) total += Buffer.alloc(roll(3000)).length
  }
}
console.log(total)
