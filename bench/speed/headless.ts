// How fast the simulator itself runs.
import { buildGame } from "../../src/compiler/build"
import { inPackage } from "../../src/paths"
import { startCartridge } from "../../src/testing/start"
import { cpuMsOf } from "./timing"
import { board, type Row } from "./setting"

export async function* headless(): AsyncGenerator<Row> {
  const cartridge = await buildGame({ game: inPackage("games", "quest"), board })
  const game = await startCartridge(cartridge, { input: inPackage("games", "quest", "playthrough.txt") })
  game.step()
  const ms = await cpuMsOf(() => game.playInput())
  yield { name: "Headless Quest", unit: "frames a CPU second", handcart: (1000 * (game.frames - 1)) / ms }
}
