// Builds of Quest, each beside `devs build` of a one-line program.
import { appendFileSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { buildThread } from "../../src/compiler/build-thread"
import { inPackage } from "../../src/paths"
import { elapsedMsOf, runScript } from "./timing"
import { board, copyOf, newFolder, percentile, type Row } from "./setting"
import { devsBuild, stockProject } from "./stock"

const RUNS = 3
/** A constant, a statement, a new function, a picture and the map, twice over. Each changes the image. */
const EDITS = [1, 2].flatMap((n): [file: string, from: RegExp, to: string][] => [
  ["fox.ts", /MERCY_FRAMES = \d+/, `MERCY_FRAMES = ${50 + n}`],
  ["hud.ts", /$/, `console.log(${n})\n`],
  ["main.ts", /$/, `function roll${n}() { return (Math.random() * 6) | 0 }\nconsole.log(roll${n}())\n`],
  ["art/things.ts", /"\.\.\./, '"k..'],
  ["island.tmx", /^1,1,/m, "1,2,"],
])

async function medianOf(work: () => void): Promise<number> {
  const times: number[] = []
  while (times.length < RUNS) times.push(await elapsedMsOf(work))
  return percentile(times, 0.5)
}

export async function* builds(): AsyncGenerator<Row> {
  const oneLine = newFolder()
  writeFileSync(join(oneLine, "main.ts"), 'console.log("hello")\n')
  const project = stockProject(oneLine)
  const game = copyOf("games", "quest")

  // As in `handcart run`. The two tools take turns, so that both meet the computer in the same moods.
  await buildThread.build({ game, board })
  const stocks: number[] = []
  const rebuilds: number[] = []
  for (const [file, from, to] of EDITS) {
    await buildThread.idle()
    stocks.push(await elapsedMsOf(() => devsBuild(project)))
    const text = readFileSync(join(game, file), "utf8")
    if (!from.test(text)) throw new Error(`${file} no longer holds ${from}.`)
    writeFileSync(join(game, file), text.replace(from, to))
    rebuilds.push(await elapsedMsOf(() => buildThread.build({ game, board })))
  }
  await buildThread.idle()
  const stock = percentile(stocks, 0.5)
  const row = (name: string, handcart: number): Row => ({ name, unit: "elapsed ms", handcart, stock })

  let edits = 0
  const edit = (): void => appendFileSync(join(game, "main.ts"), `export const edit${edits++} = 0\n`)
  const command = (): void => runScript([inPackage("bin", "handcart.js"), "build", ".", "--board", board.id], game)
  yield row("Build Quest, new process", await medianOf(() => (edit(), command())))
  yield row("Build Quest, nothing changed", await medianOf(command))
  yield { ...row("Rebuild Quest after an edit", percentile(rebuilds, 0.5)), p95: percentile(rebuilds, 0.95) }
}
