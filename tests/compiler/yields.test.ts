// Random nests of loops, each far longer than the VM runs without a yield.
import { expect, test } from "vitest"
import { linesOnNode } from "../language/node"
import { Dice } from "../language/random/scope"
import { play } from "../support/play"

const NESTS = 48
const TURNS_IN_ALL = 12_000
const PRELUDE = `
  let sum = 0
  const unknown = (n: number) => parseInt("" + n)
  const thing = { x: 1, y: 2 }
  function listOf<T>(item: T, length: number) { const list: T[] = []; while (list.length < length) list.push(item); return list }`

/** A loop of that many turns, as what goes before the nest and what goes around its body. */
function loop(dice: Dice, turns: number): [string, (body: string) => string] {
  const [i, n] = [dice.name("i"), dice.name("n")]
  const limit = `const ${n} = unknown(${turns})`
  return dice.pick<[string, (body: string) => string]>([
    ["", body => `for (let ${i} = 0; ${i} < ${turns}; ${i}++) { ${body} }`],
    [limit, body => `for (let ${i} = 0; ${i} < ${n}; ${i}++) { ${body} }`],
    [limit, body => `for (let ${i} = -${n}; ${i} <= -1; ${i}++) { ${body} }`],
    [limit, body => `for (let ${i} = ${n}; ${i} > 0; ${i}--) { ${body} }`],
    [limit, body => `{ let ${i} = 0; while ((${i} += 2) <= 2 * ${n}) { ${body} } }`],
    [`const ${n} = listOf(thing, ${turns})`, body => `for (const ${i} of ${n}) { sum += ${i}.x; ${body} }`],
    [`const ${n} = listOf(3, ${turns})`, body => `${n}.forEach(${i} => { sum += ${i}; ${body} })`],
  ])
}

function nest(dice: Dice): string {
  let body = "sum = (sum * 3 + 1) & 0xffff;".repeat(dice.pick([1, 2, 12, 30]))
  const setUp: string[] = []
  for (let left = TURNS_IN_ALL; left > 1;) {
    const turns = Math.min(left, dice.pick([3, 15, 31, 40, 500]))
    const loops = dice.some(1, left > turns * 8 ? 4 : 1, () => loop(dice, turns))
    setUp.push(...loops.map(([before]) => before))
    body = loops.map(([, around]) => around(body)).join(";\n")
    left = Math.floor(left / turns / loops.length)
    if (body.length > 2000) return `${setUp.join("\n")}\nfor (let i = 0; i < ${left}; i++) { ${body} }`
  }
  return `${setUp.join("\n")}\n${body}`
}

test("no nest of loops reaches the VM's step limit", { timeout: 120_000 }, async () => {
  for (let first = 0; first < NESTS; first += 6) {
    const nests = [0, 1, 2, 3, 4, 5].map(
      i => `function f${i}() { ${nest(new Dice(first + i))} }\nf${i}(); console.log(sum)`,
    )
    const source = `${PRELUDE}\n${nests.join("\n")}`
    expect((await play({ source, allowsLongLoops: true })).runToEnd().log).toEqual(await linesOnNode(source))
  }
})
