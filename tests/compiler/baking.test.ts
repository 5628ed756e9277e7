import { expect, test } from "vitest"
import { output, play } from "../support/play"

test.each([false, true])("a baked call sees what the game did to another's result (debug: %s)", async debug => {
  const source = `
    import { Bitmap, shapes, TileFlags, wordWrap } from "handcart"
    /** @bake */
    function ramp(count: number) { return Array.from({ length: count }, (_, i) => i) }
    /** @bake */
    function sum(values: number[]) { return values.reduce((total, value) => total + value, 0) }
    /** @bake */
    function isFlagged(flags: TileFlags) { return flags.get(3) > 0 }

    const lines = wordWrap("Take this sword", 10)
    lines.push("Press A")
    const heights = ramp(4)
    heights[0] = 100
    const flags = new TileFlags({ 1: 1 })
    flags.set(3, 1)
    const box: Bitmap = shapes.rect(8, lines.length * 8, 1)
    console.log(box.height, sum(heights), isFlagged(flags), sum(ramp(5)))`
  expect(await output(source, { debug })).toBe("24 106 true 10\n")
})

test.each([
  ["Uint8Array", "table[1] = 9"],
  ["Int16Array", "table[1]++"],
  ["Float32Array", "table.fill(2)"],
])("a write to a baked %s names its line and a way out, which works", async (kind, write) => {
  const source = `
    /** @bake */
    function blank(length: number) { return new ${kind}(length) }
    { const table = blank(4).slice(); ${write}; console.log(table[1] > 0) }
    { const table = blank(4); ${write} }`
  const game = await play({ source })
  expect(() => game.runToEnd()).toThrow(
    expect.objectContaining({
      message: expect.stringMatching(/in flash.*@bake.*slice\(\)/),
      place: expect.objectContaining({ line: 5 }),
    }),
  )
  expect(game.log).toEqual(["true"])
})
