// Carries forward what is known at each point: which variables are constants or copies, are not null, or have been tested.
import { isOnly } from "../flow/facts"
import { Kind } from "../ir/kinds"
import { type Loop, loopsOf, predecessorsOf } from "../ir/graph"
import { constant, isOperation, isUndefined, numberOf, read, variableOf } from "../ir/make"
import type { Block, Exit, Expr, Fn, Statement, Variable } from "../ir/nodes"
import { eachRead, rewriteArgs } from "../ir/walk"
import type { PassContext } from "./context"
import { simplify } from "./simplify"

interface Known {
  /** A constant, a function or another variable. */
  value?: Expr
  present?: boolean
  truthy?: boolean
  /** The outcomes of its comparisons with constants, by `comparisonIn`. */
  outcomes?: Partial<Record<string, boolean>>
}

type Knowledge = Map<Variable, Known>

export function propagate(context: PassContext, fn: Fn): void {
  const lastUses = lastUsesIn(fn)
  const predecessors = predecessorsOf(fn.blocks)
  const loops = new Map(loopsOf(fn.blocks, predecessors).map(loop => [loop.header, loop]))
  const arriving = new Map<Block, Knowledge>()
  for (const [index, block] of fn.blocks.entries()) {
    const point = new Point(context, fn, arriving.get(block) ?? new Map())
    if (loops.has(block)) point.forgetChangesIn(loops.get(block)!)
    block.statements = block.statements.filter(statement => point.pass(statement))
    point.passExit(block.exit)
    point.keepOnly(variable => (lastUses.get(variable) ?? 0) > index)
    block.exit.next.forEach((next, side) => {
      const known = point.along(block.exit, side === 0)
      arriving.set(next, arriving.has(next) ? common(arriving.get(next)!, known) : known)
    })
  }
}

/** The last block that reads each variable. */
function lastUsesIn({ blocks }: Fn): Map<Variable, number> {
  const lastUses = new Map<Variable, number>()
  blocks.forEach(({ statements, exit }, index) => {
    const use = (variable: Variable): void => void lastUses.set(variable, index)
    for (const { args } of statements) eachRead(args, use)
    eachRead(exit.args, use)
  })
  return lastUses
}

function common(a: Knowledge, b: Knowledge): Knowledge {
  const both: Knowledge = new Map()
  for (const [variable, x] of a) {
    const y = b.get(variable)
    if (x === y) both.set(variable, x)
    else if (y)
      both.set(variable, { value: isSame(x.value, y.value) ? x.value : undefined, present: x.present && y.present })
  }
  return both
}

function isSame(a: Expr | undefined, b: Expr | undefined): boolean {
  if (a?.kind === "constant" && b?.kind === "constant") return Object.is(a.value, b.value)
  return a === b || (!!a && !!b && !!variableOf(a) && variableOf(a) === variableOf(b))
}

function comparisonIn(test: Expr): { variable: Variable; key: string } | undefined {
  if (test.kind !== "operation" || test.args.length !== 2 || !isOperation(test, "<", "<=", "===", "!=="))
    return undefined
  const [a, b] = test.args
  if (a.kind === "variable" && numberOf(b) !== undefined)
    return { variable: a.variable, key: `${test.operator}${numberOf(b)}` }
  return b.kind === "variable" && numberOf(a) !== undefined
    ? { variable: b.variable, key: `${numberOf(a)}${test.operator}` }
    : undefined
}

/** A copy will give way to its source, which then has to answer to its name in a heap report or a layer list. */
function passNameOn(copy: Variable, source: Variable): void {
  // A global that was an object's field is named after both, as in `view.left`, and that name fits nothing else.
  if (source.landmark || source.name.includes(".") || copy.name.includes(".")) return
  if (!source.name || (copy.landmark && !source.shared))
    Object.assign(source, { name: copy.name, landmark: copy.landmark })
}

class Point {
  constructor(
    private readonly context: PassContext,
    private readonly fn: Fn,
    private readonly known: Knowledge,
  ) {}

  forgetChangesIn({ blocks }: Loop): void {
    for (const block of blocks) for (const statement of block.statements) this.forgetChangesBy(statement)
  }

  /** Rewrites a statement, learns from it, and says whether it is still needed. */
  pass(statement: Statement): boolean {
    const { kind, target } = statement
    const callee = kind === "call" && this.valueOf(statement.args[0])
    rewriteArgs(statement, expr => this.improve(expr))
    // Each evaluation of a closure makes a new value, so only a call may look through the variable that holds it.
    if (callee && callee.kind === "function") statement.args[0] = callee
    const [first] = statement.args
    if (kind === "check" && this.isPresent(first) && first.kind !== "operation") return false
    if (kind === "assign" && variableOf(first) === target) return false
    const source = kind === "assign" && this.fn === this.context.program.main && variableOf(first)
    if (source) passNameOn(target!, source)
    if (kind === "check" || kind === "set" || kind === "invoke") this.learn(first, { present: true })
    const learnt: Known =
      kind === "assign"
        ? { value: first.kind === "operation" ? undefined : first, present: this.isPresent(first) }
        : { present: kind === "object" || kind === "array" }
    this.forgetChangesBy(statement)
    if (target && (learnt.value || learnt.present)) this.known.set(target, learnt)
    return true
  }

  passExit(exit: Exit): void {
    rewriteArgs(exit, expr => this.improve(expr))
    const tested = exit.kind === "branch" ? variableOf(exit.args[0]) : undefined
    const known = tested && this.known.get(tested)
    const truthy = known?.value?.kind === "function" || known?.truthy
    if (truthy !== undefined) exit.args = [constant(truthy)]
  }

  keepOnly(isWanted: (variable: Variable) => boolean): void {
    for (const variable of this.known.keys()) if (!isWanted(variable)) this.known.delete(variable)
  }

  /** What is known on one way out of a block. The last way to be asked for takes this point's own knowledge. */
  along({ kind, args: [test] }: Exit, taken: boolean): Knowledge {
    if (kind !== "branch") return this.known
    const point = new Point(this.context, this.fn, taken ? new Map(this.known) : this.known)
    point.learn(test, taken ? { truthy: true, present: true } : { truthy: false })
    if (isOnly(this.context.analysis.of(test), Kind.Boolean)) point.learn(test, { value: constant(taken) })
    const comparison = comparisonIn(test)
    if (comparison) {
      const outcomes = { ...this.known.get(comparison.variable)?.outcomes, [comparison.key]: taken }
      point.learn(read(comparison.variable), { outcomes })
    }
    if (isOperation(test, "isNullish") && !taken) point.learn(test.args[0], { present: true })
    if (isOperation(test, "===", "!==") && isUndefined(test.args[1]) && taken === (test.operator === "!==")) {
      if (!(this.context.analysis.of(test.args[0]).kinds & Kind.Null)) point.learn(test.args[0], { present: true })
    }
    return point.known
  }

  private valueOf(expr: Expr): Expr | undefined {
    return expr.kind === "variable" ? this.known.get(expr.variable)?.value : undefined
  }

  private improve(expr: Expr): Expr {
    const value = this.valueOf(expr)
    if (value && !(value.kind === "function" && value.fn.nested)) return value
    const comparison = comparisonIn(expr)
    const outcome = comparison && this.known.get(comparison.variable)?.outcomes?.[comparison.key]
    if (outcome !== undefined) return constant(outcome)
    if (isOperation(expr, "get")) {
      const safe = this.isPresent(expr.args[0])
      this.learn(expr.args[0], { present: true })
      if (safe) return simplify(this.context.analysis, { ...expr, operator: "field" })
    }
    if (isOperation(expr, "isNullish") && expr.args[0].kind === "variable" && this.isPresent(expr.args[0]))
      return constant(false)
    if (isOperation(expr, "defined", "present") && this.valueOf(expr.args[0])) return expr.args[0]
    return simplify(this.context.analysis, expr)
  }

  private isPresent(expr: Expr): boolean {
    return (
      (expr.kind === "variable" && !!this.known.get(expr.variable)?.present) ||
      !(this.context.analysis.of(expr).kinds & Kind.Nullish)
    )
  }

  private learn(expr: Expr, news: Known): void {
    if (expr.kind === "variable") this.known.set(expr.variable, { ...this.known.get(expr.variable), ...news })
  }

  private forgetChangesBy(statement: Statement): void {
    const { kind, target } = statement
    const runsCode = kind === "call" || kind === "invoke" || kind === "library"
    if (!target && !runsCode) return
    const isChanged = (variable: Variable | undefined): boolean =>
      !!variable &&
      (variable === target ||
        (runsCode && !!variable.shared && this.context.effects.changes(this.fn, statement, [variable])))
    for (const [variable, known] of this.known) {
      if (isChanged(variable)) this.known.delete(variable)
      else if (
        known.value &&
        (isChanged(variableOf(known.value)) || (kind === "declare" && known.value.kind === "function"))
      ) {
        this.known.set(variable, { ...known, value: undefined })
      }
    }
  }
}
