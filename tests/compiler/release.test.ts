// Each program fits in the heap only if a large value is collected once the source has let go of it.
import { expect, test } from "vitest"
import { linesOnNode } from "../language/node"
import { play } from "../support/play"

const LIBRARY = `
  const size = 32000 + Math.floor(Math.random())
  function total(cells: Uint8Array) {
    let sum = 0
    for (let i = 0; i < cells.length; i += 997) sum += cells[i] = i & 7
    return sum
  }
  function survey() { return total(new Uint8Array(size)) }
  function route() {
    const steps = new Array<number>(size >> 3).fill(2)
    return steps[steps.length - 1] + steps.length
  }
  class Level {
    cells = new Uint8Array(size)
    visits = 0
    walk() { for (let i = 0; i < 40; i++) this.visits += ++this.cells[i * 3] }
  }
  function tour() { const level = new Level(); level.walk(); return level.visits }
`

test.each([
  ["a typed array at start-up", "console.log(survey()); const kept = new Uint8Array(size); console.log(total(kept))"],
  ["an array at start-up", "console.log(route()); const kept = new Uint8Array(size); console.log(total(kept))"],
  ["an object at start-up", "console.log(tour()); const kept = new Level(); kept.walk(); console.log(kept.visits)"],
  [
    "several in turn in a function",
    "/** @rare */ function load() { return survey() + route() + tour() } console.log(load(), load())",
  ],
  [
    "one now and then in the game's loop",
    "for (let frame = 0; frame < 90; frame++) if (frame % 30 === 0) console.log(tour()); else if (frame % 40 === 0) console.log(survey())",
  ],
  [
    "one that is left by an exception",
    `function check() { const cells = new Uint8Array(size); if (total(cells) > 0) throw new Error("full") }
     try { check() } catch { console.log(route()) }`,
  ],
  [
    "a level that the game's loop drops before it makes the next",
    `let level: Level | undefined
     for (let frame = 0; frame < 90; frame++) {
       if (frame % 30 === 0) { level = undefined; level = new Level() }
       level!.walk()
     }
     console.log(level!.visits)`,
  ],
  [
    "a level that another function drops",
    `let level: Level | undefined
     /** @rare */ function load() { level = undefined; level = new Level() }
     for (let frame = 0; frame < 90; frame++) {
       if (frame % 30 === 0) load()
       level!.walk()
     }
     console.log(level!.visits)`,
  ],
  [
    "the only object of its class, once it is dropped",
    `class Title { art = new Uint8Array(size); /** @rare */ show() { return total(this.art) } }
     let title: Title | undefined = new Title()
     console.log(title.show(), title.show())
     title = undefined
     console.log(route())`,
  ],
  [
    "the only object of its class, once the function that made it has returned",
    `class Title { art = new Uint8Array(size); /** @rare */ show() { return total(this.art) } }
     /** @rare */ function intro() { const title = new Title(); console.log(title.show(), title.show()) }
     intro()
     console.log(route())`,
  ],
])("the collector gets %s", async (_, main) => {
  const source = LIBRARY + main
  for (const debug of [true, false])
    expect((await play({ source, debug })).runToEnd().log, `debug: ${debug}`).toEqual(await linesOnNode(source))
})
