// Frame times of three scenes, drawn by the engine and by the stock driver.
import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { isDeepStrictEqual } from "node:util"
import type { Cartridge } from "../../src/cartridge"
import { buildGame } from "../../src/compiler/build"
import { mean } from "../../src/headless/pace"
import { board, copyOf, isEmulated, percentile, type Row, start } from "./setting"
import { buildStock } from "./stock"

const SCENES = {
  still: "Still scene, 12 sprites",
  side: "Side-scroller, 6 sprites",
  free: "Free scrolling, 8 sprites",
}
/** One round trip of the camera. */
const FRAMES = 80
/** The emulator is slow, and the baseline does much the same work in every frame. */
const STOCK_FRAMES = isEmulated ? 10 : FRAMES

interface Shot {
  ms: number
  wireMs: number
  picture: Uint16Array
}

function sourcesOf(plan: string, renderer: "with-handcart" | "with-stock"): string {
  const folder = copyOf("bench", "workloads", "scenes")
  const main = [`import { play } from "./${renderer}"`, `import { ${plan} } from "./world"`, `await play(${plan})`]
  writeFileSync(join(folder, "main.ts"), main.join("\n"))
  return folder
}

/** The frames after the first, which holds the start-up. */
async function film(cartridge: Cartridge, frames: number): Promise<Shot[]> {
  const game = await start(cartridge)
  const { circuit, machine } = game
  const shots = Array.from({ length: 1 + frames }, (_, frame): Shot => {
    game.step()
    const { bytes } = circuit.endFrame(machine.nowUs)
    return { ms: game.frameMs[frame], wireMs: (bytes * circuit.spiByteUs) / 1000, picture: game.picture() }
  })
  return shots.slice(1)
}

export async function* frames(): AsyncGenerator<Row> {
  for (const [plan, name] of Object.entries(SCENES)) {
    const ours = await film(await buildGame({ game: sourcesOf(plan, "with-handcart"), board }), FRAMES)
    const stock = await film(buildStock(sourcesOf(plan, "with-stock")), STOCK_FRAMES)
    const unlike = stock.findIndex(({ picture }, i) => !isDeepStrictEqual(picture, ours[i].picture))
    if (unlike >= 0) throw new Error(`${name}: the two renderers disagree in frame ${unlike + 1}`)
    const times = ours.map(shot => shot.ms)
    yield {
      name,
      unit: "ms",
      handcart: mean(times),
      p95: percentile(times, 0.95),
      wire: mean(ours.map(shot => shot.wireMs)),
      stock: mean(stock.map(shot => shot.ms)),
    }
  }
}
