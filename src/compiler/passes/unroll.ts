// A loop of a few known turns becomes straight code, in which its counter and the items of a fixed list are constants.
import { canCopy, copyLoop, counterOf } from "../ir/counted-loops"
import { evaluate } from "../ir/evaluate"
import { type Loop, loopDepths, loopsOf, reorder, sourcesOf, successors } from "../ir/graph"
import { isPrivate, Liveness } from "../ir/liveness"
import { assign, isLookup, isOperation, jump, newVariable, numberOf, read, variableOf } from "../ir/make"
import type { Block, Expr, Fn, Statement, Step, Variable } from "../ir/nodes"
import { eachRead, rewriteArgs, sizeOf } from "../ir/walk"
import type { Allowance } from "./budget"
import { cleanUp } from "./clean-up"
import { isPinned, type PassContext, temporaryFor } from "./context"

const MOST_TURNS = 8
/** In steps. A loop that uses its counter, and comes to no more than `TINY`, is unrolled wherever it stands. */
const TINY = 100
const LARGEST = 600
/** What a turn spends on counting, and what each use of a counter that is a constant is taken to save. */
const TURN_STEPS = 8
const USE_STEPS = 4
/** The least share of a turn that must be saved. */
const LEAST_SAVING = 0.14

interface Plan {
  loop: Loop
  entry: Block
  counter: Variable
  /** The counter in each turn. */
  counts: number[]
}

export function unrollShortLoops(context: PassContext, fn: Fn, allowance: Allowance): void {
  // Inner loops go first, and what is left of them decides about the outer ones.
  for (let plans; (plans = isPinned(context, fn) ? [] : plansFor(context, fn, allowance)).length > 0;) {
    const liveness = new Liveness(fn)
    const locals = plans.map(({ loop }) => localsOf(fn, loop, liveness))
    plans.forEach((plan, i) => unroll(context, fn, plan, locals[i]))
    reorder(fn)
    cleanUp(context, fn)
  }
}

function plansFor({ program }: PassContext, fn: Fn, allowance: Allowance): Plan[] {
  const plans: Plan[] = []
  for (const loop of loopsOf(fn.blocks)) {
    const plan = planFor(fn, loop)
    if (
      !plan ||
      !canCopy(loop) ||
      plans.some(other => loop.blocks.has(other.entry) || other.loop.blocks.has(plan.entry))
    )
      continue
    const size = sizeOf([...loop.blocks])
    const total = size * plan.counts.length
    const repeats = (): boolean => fn !== program.main || loopDepths(fn.blocks).get(loop.header)! > 1
    const saved = total > LARGEST ? 0 : saving(plan)
    if (saved < size * LEAST_SAVING) continue
    if ((total <= TINY && saved > TURN_STEPS) || (repeats() && !loop.header.brief && allowance.take(total - size)))
      plans.push(plan)
  }
  return plans
}

function planFor(fn: Fn, loop: Loop): Plan | undefined {
  const { header, blocks } = loop
  const { kind, args, next } = header.exit
  const [test] = args
  if (
    kind !== "branch" ||
    blocks.has(next[1]) ||
    !isOperation(test, "<", "<=") ||
    test.args.every(arg => arg.kind !== "constant")
  )
    return undefined
  const { counter, step } = counterOf(loop) ?? {}
  if (!counter || !test.args.some(arg => variableOf(arg) === counter) || header === loop.latches[0]) return undefined
  const entries = sourcesOf(fn.blocks)[header.number].filter(block => !blocks.has(block))
  const start = entries.length === 1 ? entries[0].statements.findLast(({ target }) => target === counter) : undefined
  let count = start?.kind === "assign" ? numberOf(start.args[0]) : undefined
  if (count === undefined || test.args.some(arg => arg.kind === "constant" && numberOf(arg) === undefined))
    return undefined
  const counts: number[] = []
  const operand = (side: number): number => numberOf(test.args[side]) ?? count!
  for (; counts.length <= MOST_TURNS && evaluate(test.operator, operand(0), operand(1)); count += step!)
    counts.push(count)
  return counts.length > MOST_TURNS ? undefined : { loop, entry: entries[0], counter, counts }
}

function saving({ loop, counter }: Plan): number {
  // The test and the count are uses too.
  let steps = TURN_STEPS - 2 * USE_STEPS
  const constants = new Set([counter])
  for (const { statements, exit } of loop.blocks) {
    for (const { kind, target, args } of statements)
      if (kind === "assign" && isLookup(args[0]) && variableOf(args[0].args[1]) === counter) constants.add(target!)
    for (const { args } of [...statements, exit])
      eachRead(args, variable => (steps += constants.has(variable) ? USE_STEPS : 0))
  }
  return steps
}

/** The variables whose values never outlast a turn. Each turn gets its own, so that the analysis tells them apart. */
function localsOf(fn: Fn, { header, blocks }: Loop, liveness: Liveness): Set<Variable> {
  const locals = new Set<Variable>()
  for (const { statements } of blocks)
    for (const { target } of statements) if (target && isPrivate(target, fn)) locals.add(target)
  for (const next of [...blocks].flatMap(successors))
    if (next === header || !blocks.has(next)) for (const variable of liveness.before(next)) locals.delete(variable)
  return locals
}

function unroll(context: PassContext, fn: Fn, { loop, entry, counter, counts }: Plan, locals: Set<Variable>): void {
  let [before, header] = [entry, loop.header]
  for (const count of [...counts, undefined]) {
    const copies = copyLoop(fn, loop)
    const top = copies.get(loop.header)!
    before.exit.next = before.exit.next.map(next => (next === header ? top : next))
    top.exit = jump(top.exit.next[count === undefined ? 1 : 0], top.exit.at)
    if (count === undefined) return
    const own = new Map([...locals].map(local => [local, newVariable(fn, local.name, local.facts)]))
    for (const block of copies.values()) {
      rename(block, own)
      singleOutItems(context, fn, block, counter, count)
    }
    ;[before, header] = [copies.get(loop.latches[0])!, top]
  }
}

function rename({ statements, exit }: Block, names: Map<Variable, Variable>): void {
  const change = (expr: Expr): Expr =>
    expr.kind === "variable" && names.has(expr.variable) ? read(names.get(expr.variable)!) : expr
  for (const statement of statements) {
    rewriteArgs(statement, change)
    statement.target &&= names.get(statement.target) ?? statement.target
  }
  rewriteArgs(exit, change)
}

/** Puts this turn's item of each fixed list in a variable that is known to hold that item and no other. */
function singleOutItems(context: PassContext, fn: Fn, block: Block, counter: Variable, count: number): void {
  const statements: Statement[] = []
  let hasCounted = false
  const prepare = (step: Step): void =>
    rewriteArgs(step, expr => {
      if (hasCounted || !isLookup(expr) || variableOf(expr.args[1]) !== counter) return expr
      const { kinds, sites } = context.analysis.of(expr.args[0])
      const maker = kinds === 0 && sites.length === 1 && sites[0].keeps("length") ? sites[0].statement : undefined
      if (maker?.kind !== "array" || !maker.args[count]) return expr
      statements.push(assign(temporaryFor(context, fn, maker.args[count]), expr, step.at))
      return read(statements.at(-1)!.target!)
    })
  for (const statement of block.statements) {
    prepare(statement)
    statements.push(statement)
    hasCounted ||= statement.target === counter
  }
  prepare(block.exit)
  block.statements = statements
}
