// What the optimiser reads before a loop, or keeps in a global, may belong to an object that is not there.
import { expect, test } from "vitest"
import { linesOnNode } from "../language/node"
import { output } from "../support/play"

const everyFrame = (action: string) => `for (let f = 0; f < n * 9; f++) for (let k = 0; k < n; k++) ${action}`

const PROGRAMS = {
  "a field of an object that is never made": `
    class Boss { path = [1, n].slice() }
    const boss = n > 9 ? new Boss() : null
    ${everyFrame("if (boss) sum += boss.path.length * f")}`,
  "a method of such an object's array": `
    let boss: { log: number[] } | undefined
    if (n > 9) { boss = { log: [] }; for (let i = 0; i < n; i++) boss.log = [i] }
    ${everyFrame("if (boss) sum += boss.log.push(k)")}`,
  "a field of an object whose making threw": `
    const load = () => { if (n < 9) throw new Error("No save"); return [1, n].slice() }
    let save: { path: number[] } | undefined
    try { save = { path: load() } } catch { sum++ }
    ${everyFrame("if (save) sum += save.path.length * f")}`,
  "a table's item at an index that such an object holds": `
    const KINDS = [{ speed: n }, { speed: n + 1 }]
    const boss = n > 9 ? { kind: n & 1 } : null
    ${everyFrame("if (boss) sum += KINDS[boss.kind].speed * f + k")}`,
  "a field that only a subclass reads": `
    class Thing { at = { x: n, y: 1 }; update(f: number) { sum += f } }
    class Mage extends Thing { override update(f: number) { sum += this.at.y * f + this.at.x } }
    const things: Thing[] = []
    for (let i = 0; i < n; i++) things.push(new Mage(), new Thing())
    for (const thing of things) ${everyFrame("thing.update(f)")}`,
  "a field that one object among many keeps in a global": `
    class Knight { at = { x: n, y: 1 }; update(f: number) { sum += this.at.x + f } }
    class Mage { at = { x: n + 1, y: 2 }; update(f: number) { sum += this.at.y * f + this.at.x } }
    const party: (Knight | Mage)[] = [new Knight()]
    for (let i = 0; i < n; i++) party.push(new Mage())
    for (const hero of party) ${everyFrame("hero.update(f)")}`,
  "a field of what the last turn of a loop makes": `
    let world: { rooms: number[] } | undefined
    const total = (depth: number): number => (depth ? total(depth - 1) + world!.rooms[depth % 2] : 0)
    for (let tries = 0; ; tries++) {
      if ([1, 2, 3].every(size => size * tries < n)) continue
      const rooms = [n, tries]
      rooms.push(4)
      world = { rooms }
      break
    }
    sum = total(n)`,
}

test.each(Object.entries(PROGRAMS))("a program that uses %s prints what Node prints", async (_, program) => {
  const source = `const n = Math.imul(5, 1) & 127; let sum = 0; ${program}; console.log(sum)`
  expect(await output(source)).toBe(`${await linesOnNode(source)}\n`)
})

test("an RP2040 is warned of no NaN from the fields of an object that is never made", async () => {
  const source = `const n = Math.imul(5, 1) & 127; let sum = 0
    const boss = n > 9 ? { hp: n } : null
    ${everyFrame("if (boss) sum += boss.hp * 3 + boss.hp * n + k")}
    console.log(sum)`
  const risks: Error[] = []
  expect(await output(source, { board: "picopad", onRisk: risk => risks.push(risk) })).toBe("0\n")
  expect(risks).toEqual([])
})
