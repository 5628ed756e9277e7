import { expect, test } from "vitest"
import { build } from "../support/play"

const KIT_FILE = /devs[\\/](art|audio|draw|effects|motion|numbers|play|style|ui)[\\/]/

test("a game carries only the parts of the kit that it uses", async () => {
  const { debug } = await build({
    board: "picopad",
    source: `
      import * as handcart from "handcart"
      const scene = await handcart.setup()
      const sprite = scene.add(new handcart.Sprite(handcart.rotations(handcart.shapes.ring(8, 0xffff), 4)))
      sprite.anchorX = 0.5
      sprite.flash = 0xf800
      sprite.frame = new handcart.Rand().below(4)
      await scene.refresh()
    `,
  })
  const files = new Set(debug.spans.flatMap(span => span.frames.map(frame => frame.file)))
  expect([...files].filter(file => KIT_FILE.test(file))).toEqual([expect.stringContaining("rand.ts")])
}, 120_000)
