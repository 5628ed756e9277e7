// Many lists of objects are filled once, at start-up, and never change. Each item of such a list gets a global of its
// own. Where the loops over it are then unrolled, the analysis tells the items apart and their fields become variables.
import { CallGraph } from "../flow/call-graph"
import { isOnly } from "../flow/facts"
import type { Site } from "../flow/site"
import { addTo, type Census, type Located } from "../ir/census"
import { canCopy } from "../ir/counted-loops"
import { type Loop, loopDepths, loopsOf, successors } from "../ir/graph"
import { Kind } from "../ir/kinds"
import { assign, constant, fullName, isLookup, newGlobal, numberOf, read, temporary, textOf, variableOf } from "../ir/make"
import type { Block, Expr, Fn, Statement, Step, Variable } from "../ir/nodes"
import { contains, eachRead, eachStatement, eachStep, replaceStatements, rewriteArgs, sizeOf } from "../ir/walk"
import type { Allowance } from "./budget"
import { cleanUp } from "./clean-up"
import { isPinned, type PassContext } from "./context"
import { MOST_TURNS, shortLoopOf } from "./short-loops"
import { unrollLoops } from "./unroll"

interface FixedList {
  /** Unless a store may lengthen it. */
  length?: number
  /** The globals that hold its items, unless a store may replace one. */
  items: Variable[]
}

/** By the variable that holds each. */
export type FixedLists = ReadonlyMap<Variable, FixedList>

/** In steps, once written out. */
const LARGEST_FILLING = 1200

export function fixLists(context: PassContext, census: Census, allowance: Allowance): FixedLists {
  const { main } = context.program
  const lists = new Map<Variable, FixedList>()
  if (!allowance.hasSpare || isPinned(context, main)) return lists
  const survey = new Survey(context, census)
  const chosen = survey.candidates().filter(list => {
    const size = survey.fillingSizeOf(list)
    return size <= LARGEST_FILLING && allowance.takeSpare(size)
  })
  const fills = ({ statements }: Block): boolean =>
    statements.some(statement => chosen.some(list => isPushOn(list, statement)))
  unrollLoops(context, main, ({ loop }) => [...loop.blocks].some(fills))
  for (const list of chosen) {
    const steps: Located[] = []
    eachStatement(main, (statement, block) => {
      if (statement.target === list || isPushOn(list, statement)) steps.push({ fn: main, block, statement })
    })
    const isWhole = steps[0]?.statement.kind === "array" && runInTurn(main, steps)
    if (!isWhole || survey.isSeenBefore(list, steps.at(-1)!)) continue
    const stores = survey.storesIn(list)
    const items = gatherItems(context, list, steps, stores.length === 0)
    const mayGrow = stores.some(({ statement }) => statement.kind === "set" && !statement.isWithin)
    lists.set(list, { length: mayGrow ? undefined : items.length, items: stores.length === 0 ? items : [] })
  }
  return lists
}

/** Replaces the lists' lengths, and their items at constant indices. */
export function readFixedLists(context: PassContext, fn: Fn, lists: FixedLists): void {
  if (lists.size === 0) return
  const known = (expr: Expr): Expr => {
    const list = isLookup(expr) && lists.get(variableOf(expr.args[0])!)
    if (!list) return expr
    if (textOf(expr.args[1]) === "length") return list.length === undefined ? expr : constant(list.length)
    const item = list.items[numberOf(expr.args[1])!] as Variable | undefined
    return item ? read(item) : expr
  }
  eachStep(fn, step => rewriteArgs(step, known))
  cleanUp(context, fn)
}

function isPushOn(list: Variable, statement: Statement): boolean {
  const { kind, target, args } = statement
  const isPush = kind === "invoke" && !statement.spread && !target && textOf(args[1]) === "push"
  return isPush && variableOf(args[0]) === list
}

/** The blocks that can run although `avoided` has not. */
function reachedWithout({ blocks }: Fn, avoided: Block): Set<Block> {
  const reached = new Set(blocks[0] === avoided ? [] : [blocks[0]])
  for (const block of reached) for (const next of successors(block)) if (next !== avoided) reached.add(next)
  return reached
}

/** Whether each statement runs at most once, and only after those before it. */
function runInTurn(fn: Fn, steps: Located[]): boolean {
  const depths = loopDepths(fn.blocks)
  const blocks = [...new Set(steps.map(({ block }) => block))]
  return blocks.every(
    (block, i) => !depths.has(block) && !block.region && !reachedWithout(fn, block).has(blocks[i + 1]),
  )
}

/** Makes the list in one go, where its last item was added. */
function gatherItems({ program: { main }, analysis }: PassContext, list: Variable, places: Located[], isKept: boolean): Variable[] {
  const steps = places.map(({ statement }) => statement)
  const [maker] = steps
  const items: Variable[] = []
  const keep = (value: Expr, { at }: Step): Statement => {
    const facts = analysis.of(value)
    const item = isKept ? newGlobal(main, `${fullName(list)}[${items.length}]`, facts) : temporary(main, facts)
    item.landmark = isKept && list.landmark && isOnly(facts, Kind.Own)
    items.push(item)
    return assign(item, value, at)
  }
  replaceStatements(main, statement => {
    if (!steps.includes(statement)) return statement
    const kept = statement.args.slice(statement === maker ? 0 : 2).map(value => keep(value, statement))
    return statement === steps.at(-1) ? [...kept, Object.assign(maker, { args: items.map(read) })] : kept
  })
  return items
}

class Survey {
  private readonly loops: Loop[]
  private readonly graph: CallGraph
  /** The statements that may change each array. */
  private readonly changes = new Map<Site, Located[]>()
  private readonly readers = new Map<Variable, Fn[]>()

  constructor(
    private readonly context: PassContext,
    private readonly census: Census,
  ) {
    const { program, analysis } = context
    this.loops = loopsOf(program.main.blocks)
    this.graph = new CallGraph(program, analysis)
    for (const fn of program.functions) eachStep(fn, (step, block) => this.note(fn, block, step as Statement))
  }

  private note(fn: Fn, block: Block, statement: Statement): void {
    const { kind, args } = statement
    if (fn !== this.context.program.main)
      eachRead(args, variable => variable.shared && addTo(this.readers, variable, fn))
    if (kind !== "set" && kind !== "delete" && kind !== "invoke") return
    for (const site of this.context.analysis.of(args[0]).sites)
      if (site.kind === "array") addTo(this.changes, site, { fn, block, statement })
  }

  /** The lists of the game's objects that are made once, and that nothing changes but the pushes of `main`. */
  candidates(): Variable[] {
    const lists: Variable[] = []
    eachStatement(this.context.program.main, ({ kind, target }, block) => {
      const isOnce = kind === "array" && target && !this.loops.some(({ blocks }) => blocks.has(block))
      if (isOnce && this.isFixed(target)) lists.push(target)
    })
    return lists
  }

  private pushesOn(list: Variable): Located[] {
    return (this.changes.get(list.facts!.sites[0]) ?? []).filter(({ statement }) => statement.kind !== "set")
  }

  storesIn(list: Variable): Located[] {
    return (this.changes.get(list.facts!.sites[0]) ?? []).filter(({ statement }) => statement.kind === "set")
  }

  private isFixed(list: Variable): boolean {
    const { program } = this.context
    const maker = this.census.definitionOf(list)
    const [site, ...others] = list.facts?.sites ?? []
    if (!maker || !site || others.length > 0 || site.escaped || list.pinned) return false
    const pushes = this.pushesOn(list)
    if (!pushes.every(({ fn, statement }) => fn === program.main && isPushOn(list, statement))) return false
    const values = [...maker.statement.args, ...pushes.flatMap(({ statement }) => statement.args.slice(2))]
    return values.some(value => value.kind !== "constant") || (values.length > 0 && this.storesIn(list).length > 0)
  }

  /** The steps that writing out the loops that fill a list would take, if it is short. */
  fillingSizeOf(list: Variable): number {
    const pushes = this.pushesOn(list)
    const turns = new Map<Loop, number>()
    for (const loop of this.loops.filter(({ blocks }) => pushes.some(({ block }) => blocks.has(block)))) {
      const short = shortLoopOf(this.context, this.context.program.main, loop)
      if (!short || short.base || !canCopy(loop)) return Infinity
      turns.set(loop, short.counts.length)
    }
    const copiesOf = (block: Block): number =>
      [...turns].reduce((product, [{ blocks }, count]) => product * (blocks.has(block) ? count : 1), 1)
    const length = pushes.reduce(
      (sum, { block, statement }) => sum + copiesOf(block) * (statement.args.length - 2),
      this.census.definitionOf(list)!.statement.args.length,
    )
    const blocks = new Set([...turns.keys()].flatMap(loop => [...loop.blocks]))
    return length > MOST_TURNS
      ? Infinity
      : [...blocks].reduce((sum, block) => sum + sizeOf([block]) * copiesOf(block), 0)
  }

  /** Whether anything may look at a list before its last item has been added. */
  isSeenBefore(list: Variable, last: Located): boolean {
    if (last.statement.kind === "array") return false
    const { program, analysis } = this.context
    const seers = new Set(this.readers.get(list))
    const calls = (statement: Statement): boolean => this.graph.calleesOf(statement).some(callee => seers.has(callee))
    for (let count = 0; count < seers.size;) {
      count = seers.size
      for (const fn of this.graph.bottomUp)
        if (fn.blocks.some(({ statements }) => statements.some(calls))) seers.add(fn)
    }
    if ([...analysis.callbacks].some(fn => seers.has(fn))) return true

    const mentions = (args: Expr[]): boolean => args.some(arg => contains(arg, part => variableOf(part) === list))
    const sees = (statement: Statement): boolean =>
      calls(statement) || mentions(statement.args.slice(Number(isPushOn(list, statement))))
    const { statements } = last.block
    if (statements.slice(0, statements.indexOf(last.statement) + 1).some(sees)) return true
    return [...reachedWithout(program.main, last.block)].some(
      block => block.statements.some(sees) || mentions(block.exit.args),
    )
  }
}
