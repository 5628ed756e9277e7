// The checker assumes that no call assigns anything. After `let best: number | undefined = undefined` it takes `best`
// for undefined, whatever a callback has stored there since. Code that is chosen by type must allow for that.
import ts from "typescript"
import { unwrap } from "./syntax"

const { SyntaxKind, TypeFlags } = ts
const MISSING = TypeFlags.Null | TypeFlags.Undefined | TypeFlags.Void | TypeFlags.Never
const PRIMITIVE = MISSING | TypeFlags.NumberLike | TypeFlags.StringLike | TypeFlags.BooleanLike
const CHOICES = [SyntaxKind.QuestionQuestionToken, SyntaxKind.BarBarToken, SyntaxKind.AmpersandAmpersandToken]

export function isPresent(type: ts.Type): boolean {
  return !(type.flags & MISSING)
}

/** The declared types that an expression may have, though the checker has ruled them out. */
export function narrowedAway(checker: ts.TypeChecker, outer: ts.Node): ts.Type[] {
  const node = unwrap(outer as ts.Expression)
  const within = (...parts: ts.Node[]): ts.Type[] => parts.flatMap(part => narrowedAway(checker, part))
  if (ts.isConditionalExpression(node)) return within(node.whenTrue, node.whenFalse)
  if (ts.isBinaryExpression(node)) {
    const { left, right, operatorToken } = node
    if (!CHOICES.includes(operatorToken.kind)) return []
    return operatorToken.kind === SyntaxKind.AmpersandAmpersandToken ? within(right) : within(left, right)
  }
  const symbol = ts.isIdentifier(node) || ts.isPropertyAccessExpression(node) ? symbolOf(checker, node) : undefined
  const declaration = symbol?.valueDeclaration
  if (!declaration) return []
  const isVariable = ts.isVariableDeclaration(declaration)
  const isConstant = isVariable && !!(declaration.parent.flags & ts.NodeFlags.Const)
  if (isConstant && !declaration.type) return declaration.initializer ? within(declaration.initializer) : []

  const declared = checker.getTypeOfSymbol(symbol)
  if (!declared.isUnion()) return []
  const narrowed = checker.getTypeAtLocation(node)
  // Anything else of several types is mostly narrowed by a test, just before its use. Doubting that costs code.
  const doubtful = isVariable && !isConstant ? PRIMITIVE : MISSING
  const isDoubtful = (narrowed.isUnion() ? narrowed.types : [narrowed]).every(({ flags }) => flags & doubtful)
  return narrowed !== declared && isDoubtful ? declared.types.filter(isPresent) : []
}

function symbolOf(checker: ts.TypeChecker, node: ts.Node): ts.Symbol | undefined {
  const symbol = checker.getSymbolAtLocation(node)
  return symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol
}
