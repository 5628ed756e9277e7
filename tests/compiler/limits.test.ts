// Programs whose shape would stall a naive compiler, or overflow its stack.
import { expect, test } from "vitest"
import { build, output } from "../support/play"

function repeated(count: number, line: (i: number) => string, separator = "\n") {
  return Array.from({ length: count }, (_, i) => line(i)).join(separator)
}

test("hundreds of objects that escape and meet are followed rightly", async () => {
  const source = `
    const all: any[] = []
    ${repeated(
      30,
      i => `
      class C${i} {
        id = ${i}
        next: any
        run(other: any): any { this.next = other; return { from${i}: other, id: () => this.id } }
      }
      try { throw new C${i}() } catch (e: any) { all.push(e.run(e)); all.push(e.next.run(all[${i}])) }`,
    )}
    console.log(all.length, all.reduce((sum, made) => sum + made.id(), 0), all[14].from7.id, all[15].from7.id())`
  expect(await output(source)).toBe("60 870 7 3\n")
})

const shapes: Record<string, (depth: number) => string> = {
  arrays: depth => `console.log(${"[".repeat(depth / 4)}n${"]".repeat(depth / 4)}.length > 0)`,
  brackets: depth => `console.log(${"(n + ".repeat(depth / 2)}n${")".repeat(depth / 2)} > 0)`,
  "a sum": depth => `console.log(${repeated(depth, () => "n", " + ")} > 0)`,
  "else if": depth => repeated(depth, i => `if (n === ${depth - i}) console.log(${depth - i === 1})`, "\nelse "),
  calls: depth => `console.log(${"Math.ceil(".repeat(depth / 4)}n${")".repeat(depth / 4)} > 0)`,
}

test.each(Object.keys(shapes))("%s can be deep, and is refused in a sentence when far deeper", async name => {
  const program = (depth: number) => `const n = 1 + Math.floor(Math.random())\n${shapes[name](depth)}`
  expect(await output(program(480))).toBe("true\n")
  for (const depth of [600, 20_000])
    await expect(build({ source: program(depth) })).rejects.toThrow("nested too deeply")
})

test("a chain of inferred types that is too long for the checker is refused in a sentence", async () => {
  const source = `${repeated(5000, i => `const f${i} = () => f${i + 1}()`, "\n")}\nconst f5000 = () => 1\nexport {}`
  await expect(build({ source })).rejects.toThrow("too long a chain")
  expect(await output("console.log(1)")).toBe("1\n")
})

test("a function that optimising would leave with too many variables is built with less of it", async () => {
  const source = `
    /** @rare */
    function f(rounds: number) {
      ${repeated(8, k => `const a${k} = [${repeated(22, () => "0", ", ")}]`)}
      for (let r = 0; r < rounds; r++) { ${repeated(8, k => `for (let i = 0; i < 22; i++) a${k}[i] += r ^ i`)} }
      let total = 0
      ${repeated(8, k => `for (let i = 0; i < 22; i++) total += a${k}[i]`)}
      return total
    }
    console.log(f(3), f(4))`
  expect(await output(source)).toBe("5576 7456\n")
})
