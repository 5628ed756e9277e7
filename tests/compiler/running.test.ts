// What the compiler does to keep a program within the VM's limits.
import { describe, expect, test } from "vitest"
import { linesOnNode } from "../language/node"
import { output, play } from "../support/play"

describe.each([false, true])("with debug %s", debug => {
  test("long loops, nested loops and recursion stay under the step limit", async () => {
    const source = `
      import { sleep } from "@devicescript/core"
      const fib = (n: number): number => (n < 2 ? n : fib(n - 1) + fib(n - 2))
      let sum = 0
      for (let i = 0; i < 40000; i++) sum += i
      await sleep(1)
      for (let a = 0; a < 30; a++) for (let b = 0; b < 30; b++) for (let c = 0; c < 30; c++) sum++
      await sleep(1)
      for (let x = 0.5; x < 30000; x += 1) sum--
      await sleep(1)
      console.log(sum, fib(21))`
    expect(await output(source, { debug })).toBe("799977000 10946\n")
  })

  test("so do short loops that are run very often, and long lists of objects", async () => {
    const source = `
      const numbers = [1, 2], things = [{ x: 1, y: 2 }]
      for (let i = 0; i < 25; i++) numbers.push(i)
      for (let i = 0; i < 3000; i++) things.push(things[0])
      let sum = 0
      function spin() {
        while (sum < 200000) for (const number of numbers) sum += number
      }
      function sweep() {
        for (const thing of things) for (let i = 0; i < thing.y; i++) sum += thing.x + (thing.x++ & 3) + (sum & 1)
      }
      for (let i = 0; i < 2; i++) (spin(), sweep())
      console.log(sum)`
    expect(await output(source, { debug })).toBe(`${await linesOnNode(source)}\n`)
  })

  test("so does the work that an exception causes on its way up through deep calls", async () => {
    const source = `
      let sum = 0
      function dive(depth: number): void {
        try {
          if (depth === 0) throw new Error("Dead end")
          dive(depth - 1)
        } finally {
          for (let i = 0; i < 800; i++) sum += i & depth
        }
      }
      try { dive(60) } catch { console.log(sum) }`
    expect(await output(source, { debug })).toBe(`${await linesOnNode(source)}\n`)
  })

  test("a stack trace names the author's lines, through inlined calls", async () => {
    const source = [
      "interface Enemy { hp: number }",
      "function hurt(enemy: Enemy) {",
      "  enemy.hp--",
      "}",
      "const enemies: Enemy[] = [{ hp: 1 }]",
      "for (let i = 0; i < 2; i++)",
      "  hurt(enemies[i])",
      "console.log(enemies[0].hp)",
    ].join("\n")
    const game = await play({ source, debug })
    const frames = [
      { functionName: "hurt", line: 3 },
      { functionName: "main", line: 7 },
    ]
    expect(() => game.runToEnd()).toThrow(
      expect.objectContaining({ frames: frames.map(frame => expect.objectContaining(frame)) }),
    )
  })
})

test.each([
  ["one Buffer", "const all = [Buffer.alloc(52000)]", 1],
  ["many Buffers", "const all: Buffer[] = []; for (let i = 0; i < 17; i++) all.push(Buffer.alloc(3000))", 17],
  ["a copy of a Buffer", "const first = Buffer.alloc(25000), all = [first, first.slice(0)]", 2],
  ["an array that grows", "const all: number[] = []; for (let i = 0; i < 2200; i++) all.push(i)", 2200],
  [
    "an array that is pushed to and then filled by index",
    "const all: number[] = []; all.push(0, 1, 2, 3); for (let i = 4; i < 2200; i++) all[i] = i",
    2200,
  ],
  [
    "an array that is filled on from its first items",
    "const all = [0, 1]; for (let i = 2; i < 2200; i++) all[i] = all[i - 1] + 1",
    2200,
  ],
  [
    "long texts",
    "const old = JSON.parse(JSON.stringify(['!'.repeat(3000)])), all = JSON.stringify([old, '!'.repeat(2000)])",
    5009,
  ],
])("keeping free blocks small takes no memory from %s", async (_, fill, length) => {
  expect(
    await output(`${fill}; console.log(all.length, typeof all[(Math.random() * all.length) | 0] !== "undefined")`),
  ).toBe(`${length} true\n`)
})

test("the items that a short list was filled with are collected once others replace them", async () => {
  const source = `const parts: Buffer[] = [], all: Buffer[] = []
    for (let i = 0; i < 8; i++) parts.push(Buffer.alloc(4000))
    for (let i = 0; i < parts.length; i++) parts[i] = parts[i].slice(0, 4)
    while (all.length < 40) all.push(Buffer.alloc(1000))
    console.log(all.length)`
  expect(await output(source)).toBe("40\n")
})

test("a debug build keeps the game's functions and variables, and an optimised one does not", async () => {
  const source = `function area(width: number) { const unused = width + 1; return width * width }; console.log(area(3))`
  const functionsOf = async (debug: boolean) => (await play({ source, debug })).machine.cartridge.debug.functions
  expect((await functionsOf(true)).find(({ name }) => name === "area")?.slots).toEqual(["width", "unused"])
  expect((await functionsOf(false)).map(({ name }) => name)).not.toContain("area")
})

test("a loop whose test has two bounds runs to the further one", async () => {
  const source = `let turns = 0
    for (let i = 0; i < 3 || i < 5; i++) if (++turns > 20) break
    for (let i = 9; i > 7 || i > 2; i--) if (++turns > 40) break
    console.log(turns)`
  expect(await output(source)).toBe("12\n")
})

test("classes at the same place in two files keep their private fields apart", async () => {
  const files = {
    "vec.ts": "export class Vec {}",
    "foe.ts": `import { Vec } from "./vec"\nexport class Foe { #t = 1; v = new Vec(); a() { return this.#t } }`,
    "boss.ts": `import { Foe } from "./foe"\nexport class Boss extends Foe { #t = 2; b() { return this.#t } }`,
  }
  const source = `import { Boss } from "./boss"; const boss = new Boss(); console.log(boss.a(), boss.b())`
  expect(await output(source, { files })).toBe("1 2\n")
})
