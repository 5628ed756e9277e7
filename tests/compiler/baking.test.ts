import { expect, test } from "vitest"
import { output } from "../support/play"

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
