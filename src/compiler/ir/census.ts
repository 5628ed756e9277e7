// Who uses what, counted from the program as it stands.
import { reorder } from "./graph"
import { directCallee } from "./make"
import type { Block, Fn, Program, Statement, Variable } from "./nodes"
import { eachExpr, eachStatement, eachStep, visit } from "./walk"

export interface Located {
  fn: Fn
  block: Block
  statement: Statement
}

export class Census {
  /** The statements that call a function by name. */
  readonly calls = new Map<Fn, Located[]>()
  /** The functions that are also used as values. */
  readonly values = new Set<Fn>()
  /** The statements that assign a variable. A parameter's first value has none. */
  readonly writes = new Map<Variable, Located[]>()
  readonly reads = new Set<Variable>()

  /** Also drops the functions that nothing refers to, and marks the variables that are shared. */
  constructor(program: Program, { keepOrder = false } = {}) {
    const functions = new Set([program.main, ...Object.values(program.helpers)])
    for (const helper of Object.values(program.helpers)) this.values.add(helper)
    const shared = new Set<Variable>()
    for (const fn of functions) {
      if (!keepOrder) reorder(fn)
      eachStep(fn, (step, block) => {
        const located = { fn, block, statement: step as Statement }
        const callee = directCallee(located.statement)
        const { target } = located.statement
        if (callee) addTo(this.calls, callee, located)
        if (target && step.kind !== "declare") addTo(this.writes, target, located)
        if (target && target.owner !== fn) shared.add(target)
        step.args.forEach((arg, index) =>
          visit(arg, expr => {
            if (expr.kind === "variable") {
              this.reads.add(expr.variable)
              if (expr.variable.owner !== fn) shared.add(expr.variable)
            } else if (expr.kind === "function") {
              functions.add(expr.fn)
              if (!callee || index > 0) this.values.add(expr.fn)
            }
          }),
        )
      })
    }
    program.functions = [...functions]
    const variables = [...this.reads, ...this.writes.keys(), ...program.functions.flatMap(parametersOf)]
    for (const variable of variables) variable.shared = shared.has(variable)
  }

  /** The one statement that ever gives a variable a value. */
  definitionOf(variable: Variable): Located | undefined {
    const writes = this.writes.get(variable)
    return writes?.length === 1 && !parametersOf(variable.owner).includes(variable) ? writes[0] : undefined
  }
}

export function addTo<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key)
  if (list) list.push(item)
  else lists.set(key, [item])
}

export function parametersOf({ self, params }: Fn): Variable[] {
  return self ? [self, ...params] : params
}

/** Whether each turn of a loop must keep the variable in a box of its own, for the closures that it makes. */
export function isBoxed({ perTurn, shared }: Variable): boolean {
  return !!perTurn && !!shared
}

/** The functions that `fn` mentions. */
export function functionsIn(fn: Fn): Set<Fn> {
  const found = new Set<Fn>()
  eachExpr(fn, expr => expr.kind === "function" && found.add(expr.fn))
  return found
}

/** The variables of enclosing functions that a closure needs. Globals are not among them. */
export function capturesOf(fn: Fn, main: Fn): Set<Variable> {
  const captured = new Set<Variable>()
  if (!fn.nested) return captured
  const use = (variable: Variable): void => {
    if (variable.owner !== fn && (variable.owner !== main || variable.perTurn)) captured.add(variable)
  }
  eachStatement(fn, ({ target }) => target && use(target))
  eachExpr(fn, expr => expr.kind === "variable" && use(expr.variable))
  for (const inner of functionsIn(fn)) if (inner.nested && inner !== fn) capturesOf(inner, main).forEach(use)
  return captured
}

/** Notes which functions have stopped capturing anything. Those can be called, and inlined, from anywhere. */
export function isClosure(fn: Fn, main: Fn): boolean {
  if (fn.nested && capturesOf(fn, main).size === 0) fn.nested = false
  return fn.nested
}
