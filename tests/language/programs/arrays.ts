import { attempt, below, pick, position } from "./dice"

const items = () => Array.from({ length: below(7) }, () => pick([0, 1, 2, 3, 10, -5, 0.5, NaN]))

for (let round = 0; round < 150; round++) {
  const a = items()
  const [i, j, k] = [position(), position(), position()]
  const item = pick([0, 1, 2, 0.5, NaN])
  console.log(`[${a}] ${i} ${j} ${k} ${item}`)
  console.log(`${a.slice(i)}|${a.slice(i, j)}|${a.slice()}|${a.at(i)}|${a[i]}|${attempt(() => a.with(i, 7))}`)
  console.log(`${a.indexOf(item)} ${a.indexOf(item, i)} ${a.lastIndexOf(item)} ${a.lastIndexOf(item, i)}`)
  console.log(`${a.includes(item)} ${a.includes(item, i)} ${a.toReversed()} ${a.concat(items(), 9).join("")}`)
  console.log(`${[...a].fill(8, i)}|${[...a].fill(8, i, j)}|${[...a].copyWithin(i, j, k)}|${a.toSpliced(i, j, 8, 9)}`)
  console.log(`${a.filter(x => x)}|${a.find(x => x)} ${a.findLast(x => x)} ${a.some(x => x)} ${a.every(x => x)}`)
  console.log(
    `${a.findIndex(x => x > 1)} ${a.findLastIndex(x => x > 1)} ${a.flatMap((x, n) => (n % 2 ? [x, [n]] : x))}`,
  )
  console.log(attempt(() => a.reduce((x, y, n) => x * 2 + y + n)) + attempt(() => a.reduceRight((x, y) => x * 2 + y)))
  console.log(`${a.toSorted()}|${a.filter(x => x === x).sort((x, y) => y - x)}|${[...a.keys()]}|${[...a.entries()]}`)
  console.log(
    `${a.splice(i, j, 5, 6)}|${a}|${a.splice(k)}|${a.pop()} ${a.shift()} ${a.unshift(1, 2)} ${a.push(3, 4, 5)}`,
  )
  // What was removed must not come back when the array grows again.
  a.length = below(4)
  a[7] = 1
  console.log(a.join(";"))
}

const ranked = Array.from({ length: 200 }, (_, id) => ({ id, score: below(12) })).sort((a, b) => a.score - b.score)
for (let i = 0; i < ranked.length; i += 20) console.log(`${ranked.slice(i, i + 20).map(each => each.id)}`)
console.log(`${["b", undefined, "a", null, "B"].sort().map(String)}`)

const bullets = [1, 2, 3, 4, 5, 6]
bullets.forEach((bullet, i) => {
  console.log(`bullet ${bullet}`)
  if (bullet % 2 === 1) bullets.splice(i, 1)
})
console.log(`${[1, [2, [3, [4]]]].flat(Infinity).length} ${Array.of(3)} ${new Array<number>(1, 2)} ${Array(2).length}`)
console.log(`${attempt(() => new Array(-1))} ${attempt(() => new Array(1.5))} ${Array.from({ length: 2, 0: "a" })}`)
console.log(`${["1", "2.5", "x"].map(Number)} ${[0, 0.5, NaN].filter(Boolean)} ${[1.5, -1.5].map(Math.floor)}`)
