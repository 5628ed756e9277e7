// A loop of a few known turns becomes straight code, in which its counter and the items of a fixed list are constants.
import { isWithin } from "../flow/facts"
import { canCopy, copyLoop } from "../ir/counted-loops"
import { blockFrequencies } from "../ir/frequency"
import { insertBefore, type Loop, loopsOf, reorder, successors } from "../ir/graph"
import { isPrivate, Liveness } from "../ir/liveness"
import { assign, branch, constant, isLookup, jump, newVariable, operation, read, variableOf } from "../ir/make"
import type { Block, Expr, Fn, Statement, Step, Variable } from "../ir/nodes"
import { repeatedLoops } from "../ir/repeats"
import { blockSize, contains, eachRead, rewriteArgs, sizeOf } from "../ir/walk"
import type { Allowance } from "./budget"
import { cleanUp } from "./clean-up"
import { isPinned, type PassContext, temporaryFor } from "./context"
import type { FixedLists } from "./fixed-lists"
import { type ShortLoop, shortLoopOf } from "./short-loops"

/** Only a game's own loops are unrolled for more turns, and only where there is flash to spare. */
const FEW_TURNS = 8
/** In steps. A loop that uses its counter, and comes to no more than `TINY`, is unrolled wherever it stands. */
const TINY = 100
const LARGEST = 600
const LARGEST_SPARE = 4000
/** What a turn spends on counting, and what each use of a counter that is a constant is taken to save. */
const TURN_STEPS = 8
const USE_STEPS = 4
const ALLOCATION_STEPS = 40
/** The least share of a turn that must be saved. Where that is a share of its time, the second is one of its size. */
const LEAST_SAVING = 0.14
const LEAST_SPARE_SAVING = 0.05
/** Up to here, adding a small whole number to a whole one is exact. */
const EXACT = 2 ** 50

export function unrollShortLoops(context: PassContext, fn: Fn, allowance: Allowance, lists?: FixedLists): void {
  if (isPinned(context, fn)) return
  unrollLoops(context, fn, (plan, loops) => {
    const { loop } = plan
    if (loop.header.brief) return pays(fn, plan, false, allowance)
    if (pays(fn, plan, repeatedLoops(context.program, fn, loops).has(loop), allowance)) return true
    // A single loop that is left over a list would keep the fields that it uses in their objects.
    const total = sizeOf([...loop.blocks]) * plan.counts.length
    return !!lists && total <= LARGEST && goesOver(lists, plan) && allowance.takeSpare(total)
  })
}

/** Inner loops go first, and what is left of them decides about the outer ones. */
export function unrollLoops(context: PassContext, fn: Fn, isWanted: (plan: ShortLoop, loops: Loop[]) => boolean): void {
  for (;;) {
    const plans: ShortLoop[] = []
    const loops = loopsOf(fn.blocks)
    for (const loop of loops) {
      const plan = shortLoopOf(context, fn, loop)
      if (!plan || plans.some(other => loop.blocks.has(other.entry) || other.loop.blocks.has(plan.entry))) continue
      if (canCopy(loop) && isWanted(plan, loops)) plans.push(plan)
    }
    if (plans.length === 0) return
    const liveness = new Liveness(fn)
    const locals = plans.map(plan => localsOf(fn, plan, liveness))
    plans.forEach((plan, i) => unroll(context, fn, plan, locals[i]))
    reorder(fn)
    cleanUp(context, fn)
  }
}

function goesOver(lists: FixedLists, { loop, counter }: ShortLoop): boolean {
  const isItem = (expr: Expr): boolean =>
    isLookup(expr) && lists.has(variableOf(expr.args[0])!) && variableOf(expr.args[1]) === counter
  return [...loop.blocks].some(({ statements, exit }) =>
    [...statements, exit].some(({ args }) => args.some(arg => contains(arg, isItem))),
  )
}

function pays(fn: Fn, plan: ShortLoop, repeats: boolean, allowance: Allowance): boolean {
  const { loop, counts, base } = plan
  const size = sizeOf([...loop.blocks])
  const total = size * counts.length
  if (!base && counts.length <= FEW_TURNS && total <= LARGEST) {
    const saved = saving(plan, () => 1)
    const isTiny = total <= TINY && saved > TURN_STEPS
    if (saved >= size * LEAST_SAVING && (isTiny || (repeats && allowance.take(total - size)))) return true
  }
  if (!repeats || fn.origin !== "game" || total > LARGEST_SPARE || !allowance.hasSpare) return false
  // What counts here is the time of a turn, most of whose blocks may seldom run.
  const frequencies = blockFrequencies(fn)
  const share = (block: Block): number => frequencies.get(block)! / frequencies.get(loop.header)!
  const time = [...loop.blocks].reduce((sum, block) => sum + timeOf(block) * share(block), 0)
  // Counting from a base saves a test and a yield check in each turn, and lets the loops around it be bounded.
  const saved = base ? 4 * TURN_STEPS : saving(plan, share)
  const least = Math.max(TURN_STEPS, time * LEAST_SAVING, size * LEAST_SPARE_SAVING)
  return saved > least && allowance.takeSpare(total)
}

/** In steps. */
function timeOf(block: Block): number {
  const slow = block.statements.filter(({ kind }) => kind === "object" || kind === "array")
  return blockSize(block) + ALLOCATION_STEPS * slow.length
}

function saving({ loop, counter }: ShortLoop, share: (block: Block) => number): number {
  // The test and the count are uses too.
  let steps = TURN_STEPS - 2 * USE_STEPS
  const constants = new Set([counter])
  for (const block of loop.blocks) {
    const { statements, exit } = block
    for (const { kind, target, args } of statements)
      if (kind === "assign" && isLookup(args[0]) && variableOf(args[0].args[1]) === counter) constants.add(target!)
    for (const { args } of [...statements, exit])
      eachRead(args, variable => (steps += constants.has(variable) ? USE_STEPS * share(block) : 0))
  }
  return steps
}

/** The variables whose values never outlast a turn. Each turn gets its own, so that the analysis tells them apart. */
function localsOf(fn: Fn, { loop: { header, blocks }, counter, base }: ShortLoop, liveness: Liveness): Set<Variable> {
  const locals = new Set<Variable>()
  for (const { statements } of blocks)
    for (const { target } of statements) if (target && isPrivate(target, fn)) locals.add(target)
  for (const next of [...blocks].flatMap(successors)) {
    if (next !== header && blocks.has(next)) continue
    // A turn that counts from a base starts by setting its counter.
    for (const variable of liveness.before(next))
      if (!base || next !== header || variable !== counter) locals.delete(variable)
  }
  return locals
}

function unroll(context: PassContext, fn: Fn, plan: ShortLoop, locals: Set<Variable>): void {
  const { loop, counter, counts } = plan
  const { at } = loop.header.exit
  const base = plan.base && temporaryFor(context, fn, plan.base)
  let [before, header] = [base ? keepBase(context, fn, plan, base) : plan.entry, loop.header]
  for (const count of [...counts, undefined]) {
    const copies = copyLoop(fn, loop)
    const top = copies.get(loop.header)!
    before.exit.next = before.exit.next.map(next => (next === header ? top : next))
    top.exit = jump(top.exit.next[count === undefined ? 1 : 0], at)
    if (base) top.statements.unshift(assign(counter, operation("+", read(base), constant(count ?? plan.end)), at))
    if (count === undefined) break
    const own = new Map([...locals].map(local => [local, newVariable(fn, local.name, local.facts)]))
    for (const block of copies.values()) {
      rename(block, own)
      if (!base) singleOutItems(context, fn, block, counter, count)
    }
    ;[before, header] = [copies.get(loop.latches[0])!, top]
  }
  loop.header.rare = true
}

/** Gives the block that goes on to the loop if the base is whole. Any other base takes the loop as it was written. */
function keepBase({ analysis }: PassContext, fn: Fn, { loop, entry, base }: ShortLoop, kept: Variable): Block {
  const { at } = loop.header.exit
  const keeping = insertBefore(fn, loop.header, [entry])
  keeping.statements.push(assign(kept, base!, at))
  if (isWithin(analysis.of(base!), -EXACT, EXACT)) return keeping
  const whole = insertBefore(fn, loop.header, [])
  keeping.exit = branch(operation("isInt32", read(kept)), whole, loop.header, at)
  return whole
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
