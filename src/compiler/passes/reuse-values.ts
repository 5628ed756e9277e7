// Keeps a value that is computed or read again in a temporary, where that saves more than the store and the load cost.
import type { Location } from "../flow/effects"
import { blockFrequencies } from "../ir/frequency"
import { loopsOf } from "../ir/graph"
import { Kind } from "../ir/kinds"
import { assign, isLookup, operation, read, withArgs } from "../ir/make"
import type { Block, Exit, Expr, Fn, Statement, Variable } from "../ir/nodes"
import { type PassContext, temporaryFor } from "./context"

/** In steps. Reading a field takes about three. */
const LOOKUP_COST = 3
const KEEPING_COST = 2
const MOST_AVAILABLE = 24
/** A later test is reached more often than the halving of each branch suggests. */
const LEAST_CHANCE = 0.6

type Step = Statement | Exit

interface Value {
  /** The expression that gives it, and where. */
  expr: Expr
  step: Step
  frequency: number
  reads: Location[]
  /** What reusing it gains, in steps. */
  gain: number
  reuses: [Step, Expr][]
}

export function reuseValues(context: PassContext, fn: Fn): void {
  const keepers = new Map<Step, Map<Expr, Variable>>()
  const reuses = new Map<Step, Map<Expr, Variable>>()
  const note = (notes: typeof keepers, step: Step, expr: Expr, variable: Variable): unknown =>
    notes.set(step, (notes.get(step) ?? new Map<Expr, Variable>()).set(expr, variable))
  for (const value of new Finder(context, fn).find().filter(({ gain, reuses }) => gain > 0 && reuses.length > 0)) {
    const variable = temporaryFor(context, fn, value.expr)
    note(keepers, value.step, value.expr, variable)
    for (const [step, expr] of value.reuses) note(reuses, step, expr, variable)
  }

  const prepare = (step: Step): Statement[] => {
    const [kept, reused] = [keepers.get(step), reuses.get(step)]
    const stores: Statement[] = []
    const change = (expr: Expr): Expr => {
      const keeper = kept?.get(expr)
      if (keeper) kept!.delete(expr)
      else if (reused?.has(expr)) return read(reused.get(expr)!)
      const inner = expr.kind === "operation" ? withArgs(expr, expr.args.map(change)) : expr
      if (keeper) stores.push(assign(keeper, inner, step.at))
      return keeper ? read(keeper) : inner
    }
    if (kept || reused) step.args = step.args.map(change)
    return stores
  }
  if (keepers.size === 0) return
  for (const block of fn.blocks)
    block.statements = [
      ...block.statements.flatMap(statement => [...prepare(statement), statement]),
      ...prepare(block.exit),
    ]
}

function costOf(expr: Expr): number {
  return expr.kind === "operation"
    ? expr.args.reduce((sum, arg) => sum + costOf(arg), isLookup(expr) ? LOOKUP_COST : 1) -
        Number(isLookup(expr) && expr.args[1].kind === "constant")
    : 1
}

class Finder {
  private readonly values: Value[] = []
  private readonly ids = new Map<unknown, number>()
  private available = new Map<string, Value>()
  private frequency = 1

  constructor(
    private readonly context: PassContext,
    private readonly fn: Fn,
  ) {}

  find(): Value[] {
    const { fn } = this
    const frequencies = blockFrequencies(fn)
    const headers = new Set(loopsOf(fn.blocks).map(({ header }) => header))
    const arriving = new Map<Block, Map<string, Value>>()
    for (const block of fn.blocks) {
      this.available = new Map(headers.has(block) ? [] : arriving.get(block))
      this.frequency = frequencies.get(block)!
      for (const statement of block.statements) this.pass(statement)
      for (const arg of block.exit.args) this.look(arg, block.exit)
      for (const next of block.exit.next) {
        const others = arriving.get(next)
        arriving.set(
          next,
          others ? new Map([...others].filter(([key, value]) => this.available.get(key) === value)) : this.available,
        )
      }
    }
    return this.values
  }

  private pass(statement: Statement): void {
    const { kind, args } = statement
    for (const arg of args) this.look(arg, statement)
    for (const [key, value] of this.available)
      if (this.context.effects.changes(this.fn, statement, value.reads)) this.available.delete(key)
    // What has just been stored in a field need not be read back. A Buffer would have cut it to a byte.
    const object = kind === "set" && !statement.placeholder && this.context.analysis.of(args[0])
    if (
      !object ||
      object.kinds & ~Kind.Nullish ||
      args[1].kind !== "constant" ||
      this.context.analysis.of(args[2]).sites.some(site => site.fn)
    )
      return
    if (!this.available.has(this.keyOf(args[2]))) this.offer(operation("field", args[0], args[1]), args[2], statement)
  }

  private look(expr: Expr, step: Step): void {
    if (expr.kind !== "operation") return
    const cost = costOf(expr)
    const known = this.available.get(this.keyOf(expr))
    if (known) {
      known.gain += (cost - 1) * Math.max(LEAST_CHANCE, Math.min(1, this.frequency / known.frequency || 0))
      return void known.reuses.push([step, expr])
    }
    for (const arg of expr.args) this.look(arg, step)
    const isStored = step.kind === "set" && step.args[2] === expr
    if (cost > KEEPING_COST && !isStored && this.isSteady(expr)) this.offer(expr, expr, step)
  }

  /** A pin's value changes by itself. */
  private isSteady(expr: Expr): boolean {
    if (expr.kind !== "operation") return expr.kind !== "function"
    return (
      !(isLookup(expr) && this.context.analysis.of(expr.args[0]).kinds & Kind.Foreign) &&
      expr.args.every(arg => this.isSteady(arg))
    )
  }

  private offer(meaning: Expr, expr: Expr, step: Step): void {
    const isFree = expr.kind !== "operation" || (step.kind === "assign" && step.args[0] === expr)
    const value = {
      expr,
      step,
      frequency: this.frequency,
      reads: this.context.effects.reads(meaning),
      gain: isFree ? 0 : -KEEPING_COST,
      reuses: [],
    }
    this.values.push(value)
    this.available.set(this.keyOf(meaning), value)
    if (this.available.size > MOST_AVAILABLE) this.available.delete(this.available.keys().next().value!)
  }

  private keyOf(expr: Expr): string {
    if (expr.kind === "operation")
      return `${isLookup(expr) ? "get" : expr.operator}(${expr.args.map(arg => this.keyOf(arg)).join()})`
    const identity = expr.kind === "variable" ? expr.variable : expr.kind === "constant" ? expr.value : expr
    return String(this.ids.get(identity) ?? this.ids.set(identity, this.ids.size).get(identity))
  }
}
