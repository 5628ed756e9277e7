// The VM has fibers, not promises. A call that is awaited simply blocks; any other async call is spawned on a fiber of
// its own, and its promise is the standard library's `Task`.
import ts from "typescript"
import { UNDEFINED } from "../ir/make"
import type { Expr } from "../ir/nodes"
import type { Builder } from "./builder"
import { callOperator } from "./calls"
import { lowerExpression } from "./expressions"
import { thunk } from "./functions"
import { isWrapper, unwrap } from "./syntax"
import { alternatives, givesPromise, isOpen, isPromise, typesOf } from "./types"

type Call = ts.CallExpression | ts.NewExpression

function blocks(b: Builder, node: ts.Node): node is Call {
  const declaration = ts.isCallOrNewExpression(node) ? b.checker.getResolvedSignature(node)?.declaration : undefined
  // A promise's own methods give a Task at once.
  const isThen =
    declaration && ts.isInterfaceDeclaration(declaration.parent) && declaration.parent.name.text === "Promise"
  return !isThen && givesPromise(b, declaration)
}

function isWaitedFor(b: Builder, node: ts.Node): boolean {
  const { parent } = node
  if (isWrapper(parent) || (ts.isConditionalExpression(parent) && parent.condition !== node))
    return isWaitedFor(b, parent)
  return ts.isAwaitExpression(parent) || (b.isAsync && (ts.isReturnStatement(parent) || ts.isArrowFunction(parent)))
}

/** Makes a call, here or on a new fiber. */
export function callOrSpawn(
  b: Builder,
  node: Call,
  operands: Expr[],
  make: (b: Builder, operands: Expr[]) => Expr,
): Expr {
  if (b.raw || isWaitedFor(b, node) || !blocks(b, node)) return make(b, operands)
  const held = operands.map(operand => b.hold(operand))
  return spawn(b, inner => make(inner, held))
}

function spawn(b: Builder, body: (b: Builder) => Expr): Expr {
  return callOperator(b, "spawn", thunk(b, b.fn.name, 0, body))
}

export function awaitedValue(b: Builder, node: ts.Expression): Expr {
  const value = lowerExpression(b, node)
  if (b.raw || blocks(b, unwrap(node))) return value
  return typesOf(b, node).some(type => isOpen(type) || isPromise(b, type)) ? callOperator(b, "settle", value) : value
}

export function returnedValue(b: Builder, node: ts.Expression): Expr {
  return b.isAsync ? awaitedValue(b, node) : lowerExpression(b, node)
}

/** An async function that goes where nobody will wait for it, as in `forEach(async ...)`, spawns itself. */
export function asExpectedOf(b: Builder, node: ts.Expression, value: Expr, expected: () => ts.Type | undefined): Expr {
  if (b.raw || value.kind === "constant" || value.kind === "bytes") return value
  const [signature] = b.checker.getTypeAtLocation(node).getCallSignatures()
  if (!signature || !isPromise(b, signature.getReturnType())) return value
  const type = expected()
  const wanted = type ? alternatives(b, type).flatMap(member => member.getCallSignatures()) : []
  if (wanted.length === 0 || wanted.some(candidate => isPromise(b, candidate.getReturnType()))) return value
  const callee = b.hold(value)
  if (callee.kind === "variable" && b.perTurn) return perTurnSpawner(b, callee, signature.parameters.length)
  return spawner(b, callee, signature.parameters.length)
}

function spawner(b: Builder, callee: Expr, paramCount: number): Expr {
  return thunk(b, b.fn.name, paramCount, (outer, params) =>
    spawn(outer, inner => inner.result({ kind: "call", args: [callee, UNDEFINED, ...params] })),
  )
}

/** Passing the function through a parameter keeps each turn of a loop from seeing the last turn's. */
function perTurnSpawner(b: Builder, callee: Expr, paramCount: number): Expr {
  const factory = thunk(b, b.fn.name, 1, (inner, [own]) => spawner(inner, own, paramCount))
  return b.result({ kind: "call", args: [factory, UNDEFINED, callee] })
}
