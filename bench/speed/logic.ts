// Programs that draw nothing, from both compilers.
import { join } from "node:path"
import type { Cartridge } from "../../src/cartridge"
import { buildGame } from "../../src/compiler/build"
import { inPackage } from "../../src/paths"
import { board, type Row, start } from "./setting"
import { buildStock } from "./stock"

const FOLDER = inPackage("bench", "workloads", "logic")
const PROGRAMS = {
  "bricks.ts": "Logic: balls and bricks",
  "chase.ts": "Logic: path finding",
  "gems.ts": "Logic: match three",
  "race.ts": "Logic: karts and vectors",
  "skirmish.ts": "Logic: turn-based battle",
  "sparks.ts": "Logic: fireworks",
}

async function run(cartridge: Cartridge): Promise<{ ms: number; output: string }> {
  const { machine, log } = (await start(cartridge)).runToEnd()
  return { ms: machine.busyMs, output: log.join("\n") }
}

export async function* logic(): AsyncGenerator<Row> {
  for (const [file, name] of Object.entries(PROGRAMS)) {
    const ours = await run(await buildGame({ game: join(FOLDER, file), board }))
    const stock = await run(buildStock(FOLDER, file))
    if (!ours.output || ours.output !== stock.output)
      throw new Error(`${file} printed "${ours.output}" from Handcart and "${stock.output}" from devs build`)
    yield { name, unit: "ms", handcart: ours.ms, stock: stock.ms }
  }
}
