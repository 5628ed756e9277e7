// Puts a program together from the lowered pieces that a game needs.
import type { Project } from "../check/project"
import { Cloner } from "../ir/clone"
import { call, constant, jump, reference } from "../ir/make"
import type { Block, Program } from "../ir/nodes"
import { importedModules } from "./modules"
import { declareVars } from "./statements"
import { type Code, Unit } from "./unit"

const HELPERS = ["remainder", "squareRoot", "reserveHeap", "pause"] as const

export function lowerProgram(project: Project, debug: boolean, heapBytes: number): Program {
  const unit = new Unit(project, debug)
  const modules = importedModules(project, [project.standard, project.board, project.entry])
  const games = modules.filter(({ file }) => project.originOf(file) === "game").map(({ file }) => file)
  for (const file of [...games, project.board, ...modules.filter(({ bare }) => bare).map(({ file }) => file)])
    unit.link(file)
  const start = unit.topLevel(project.entry, b => games.forEach(file => declareVars(b, file)))
  const helpers = HELPERS.map(name => unit.operator(name))
  const prepareHeap = unit.operator("prepareHeap")
  const { libraries, codeOf } = unit.lowerAll()

  const cloner = new Cloner()
  const main = cloner.function(unit.main)
  main.at = unit.positionOf(project.entry, main.name)
  let last: Block | undefined
  const append = ({ blocks, exit }: Code): void => {
    const copies = cloner.body(blocks)
    if (last) last.exit = jump(copies[0], last.exit.at)
    last = copies[exit.number]
    for (const copy of copies) main.blocks.push(copy)
  }
  append(start)
  // A library does not announce its large allocations, so it gets the heap in one piece.
  const usesLibraries = [...libraries].some(name => name !== "@devicescript/core")
  for (const { file } of modules) {
    codeOf(file).forEach(append)
    if (file === project.standard && !usesLibraries)
      last!.statements.push(call(undefined, reference(cloner.function(prepareHeap)), [constant(heapBytes)], main.at))
  }
  const copies = Object.fromEntries(HELPERS.map((name, i) => [name, cloner.function(helpers[i])]))
  cloner.finish()
  return { main, functions: [], helpers: copies, libraries }
}
