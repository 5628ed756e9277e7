import type { Block, Exit, Expr, Fn, Statement, Step, Variable } from "./nodes"

/** Visits an expression's parts, and then the expression. */
export function visit(expr: Expr, see: (expr: Expr) => void): void {
  if (expr.kind === "operation") for (const arg of expr.args) visit(arg, see)
  see(expr)
}

export function contains(expr: Expr, test: (expr: Expr) => boolean): boolean {
  return test(expr) || (expr.kind === "operation" && expr.args.some(arg => contains(arg, test)))
}

/** Rebuilds an expression from the leaves up. Expressions never change, so what is left alone is shared. */
export function rewrite(expr: Expr, change: (expr: Expr) => Expr): Expr {
  if (expr.kind !== "operation") return change(expr)
  const args = expr.args.map(arg => rewrite(arg, change))
  return change(args.every((arg, i) => arg === expr.args[i]) ? expr : { ...expr, args })
}

export function rewriteArgs(step: Step, change: (expr: Expr) => Expr): void {
  step.args = step.args.map(arg => rewrite(arg, change))
}

export function eachStep(fn: Fn, see: (step: Statement | Exit, block: Block) => void): void {
  for (const block of fn.blocks) {
    for (const statement of block.statements) see(statement, block)
    see(block.exit, block)
  }
}

export function eachStatement(fn: Fn, see: (statement: Statement, block: Block) => void): void {
  for (const block of fn.blocks) for (const statement of block.statements) see(statement, block)
}

export function eachExpr(fn: Fn, see: (expr: Expr) => void): void {
  eachStep(fn, ({ args }) => {
    for (const arg of args) visit(arg, see)
  })
}

export function eachRead(args: Expr[], see: (variable: Variable) => void): void {
  for (const expr of args) {
    if (expr.kind === "variable") see(expr.variable)
    else if (expr.kind === "operation") eachRead(expr.args, see)
  }
}

/** Replaces each statement by those that `change` gives. */
export function replaceStatements(
  fn: Fn,
  change: (statement: Statement, block: Block) => Statement | Statement[],
): void {
  for (const block of fn.blocks) block.statements = block.statements.flatMap(statement => change(statement, block))
}

export function mayThrow(expr: Expr): boolean {
  return expr.kind === "operation" && (expr.operator === "get" || expr.args.some(mayThrow))
}

/** About how many VM steps an expression takes. */
function exprSize(expr: Expr): number {
  return expr.kind === "operation" ? expr.args.reduce((sum, arg) => sum + exprSize(arg), 1) : 1
}

export function stepSize({ args }: Step): number {
  return args.reduce((sum, arg) => sum + exprSize(arg), 1)
}

export function blockSize({ statements, exit }: Block): number {
  return statements.reduce((sum, statement) => sum + stepSize(statement), exit.kind === "jump" ? 0 : stepSize(exit))
}

export function sizeOf(blocks: Block[]): number {
  return blocks.reduce((sum, block) => sum + blockSize(block), 0)
}
