// Builds of Quest, each beside `devs build` of a one-line program.
import { appendFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { buildGame } from "../../src/compiler/build"
import { inPackage } from "../../src/paths"
import { cpuMsOf, runScript } from "./cpu"
import { board, copyOf, newFolder, percentile, type Row } from "./setting"
import { devsBuild, stockProject } from "./stock"

const RUNS = 3

async function medianOf(measure: () => number | Promise<number>): Promise<number> {
  const times: number[] = []
  while (times.length < RUNS) times.push(await measure())
  return percentile(times, 0.5)
}

export async function* builds(): AsyncGenerator<Row> {
  const oneLine = newFolder()
  writeFileSync(join(oneLine, "main.ts"), 'console.log("hello")\n')
  const project = stockProject(oneLine)
  const stock = await medianOf(() => devsBuild(project))
  const row = (name: string, handcart: number): Row => ({ name, unit: "CPU ms", handcart, stock })

  const game = copyOf("games", "quest")
  let edits = 0
  const edit = (): void => appendFileSync(join(game, "main.ts"), `export const edit${edits++} = 0\n`)
  const command = (): number => runScript([inPackage("bin", "handcart.js"), "build", ".", "--board", board.id], game)
  yield row("Build Quest, new process", await medianOf(() => (edit(), command())))
  yield row("Build Quest, nothing changed", await medianOf(command))

  const rebuild = (): Promise<number> => (edit(), cpuMsOf(() => buildGame({ game, board })))
  // As in `handcart run`, the process has built the game once before the first edit.
  await rebuild()
  yield row("Rebuild Quest after an edit", await medianOf(rebuild))
}
