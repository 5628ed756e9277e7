// Short ways to make nodes and to ask what they are.
import type { Block, Exit, Expr, Fn, Operation, Operator, Position, Primitive, Statement, Variable } from "./nodes"

export function constant(value: Primitive): Expr {
  return { kind: "constant", value }
}

export const UNDEFINED = constant(undefined)

export function read(variable: Variable): Expr {
  return { kind: "variable", variable }
}

export function native(path: string): Expr {
  return { kind: "native", path }
}

export function reference(fn: Fn): Expr {
  return { kind: "function", fn }
}

export function operation(operator: Operator, ...args: Expr[]): Operation {
  return { kind: "operation", operator, args }
}

export function assign(target: Variable, value: Expr, at: Position): Statement {
  return { kind: "assign", target, args: [value], at }
}

export function call(target: Variable | undefined, callee: Expr, args: Expr[], at: Position): Statement {
  return { kind: "call", target, args: [callee, UNDEFINED, ...args], at }
}

export function jump(to: Block, at: Position): Exit {
  return { kind: "jump", args: [], next: [to], at }
}

export function branch(condition: Expr, yes: Block, no: Block, at: Position): Exit {
  return { kind: "branch", args: [condition], next: [yes, no], at }
}

export function leave(value: Expr, at: Position): Exit {
  return { kind: "return", args: [value], next: [], at }
}

export function temporary(owner: Fn): Variable {
  return { name: "", owner }
}

/** A block in the same `try` and loop as `neighbour`. */
export function blockBeside(neighbour: Block, statements: Statement[], exit: Exit): Block {
  return { statements, exit, region: neighbour.region, brief: neighbour.brief }
}

export function isOperation<T extends Operator>(expr: Expr, ...operators: T[]): expr is Operation & { operator: T } {
  return expr.kind === "operation" && operators.includes(expr.operator as T)
}

export function isLookup(expr: Expr): expr is Operation & { operator: "get" | "field" | "element" } {
  return (
    expr.kind === "operation" && (expr.operator === "get" || expr.operator === "field" || expr.operator === "element")
  )
}

export function variableOf(expr: Expr): Variable | undefined {
  return expr.kind === "variable" ? expr.variable : undefined
}

export function numberOf(expr: Expr): number | undefined {
  return expr.kind === "constant" && typeof expr.value === "number" ? expr.value : undefined
}

export function textOf(expr: Expr): string | undefined {
  return expr.kind === "constant" && typeof expr.value === "string" ? expr.value : undefined
}

export function isUndefined(expr: Expr): boolean {
  return expr.kind === "constant" && expr.value === undefined
}

/** The function that a statement calls by name. */
export function directCallee({ kind, args }: Statement): Fn | undefined {
  return kind === "call" && args[0].kind === "function" ? args[0].fn : undefined
}

/** The native that a statement calls by name. */
export function nativeCallee({ kind, args }: Statement): string | undefined {
  return kind === "call" && args[0].kind === "native" ? args[0].path : undefined
}
