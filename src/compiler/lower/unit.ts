// Links modules into one program. The game's own code is all lowered; the engine's only as it is referred to.
import ts from "typescript"
import type { Scope } from "../../cartridge"
import type { Place } from "../../errors"
import type { Project } from "../check/project"
import { call, constant, jump, newVariable, operation, read, reference } from "../ir/make"
import type { Block, Expr, Fn, Origin, Position, Program, Variable } from "../ir/nodes"
import { Builder } from "./builder"
import { lowerBody, newFunction } from "./functions"
import { importedModules, isLibraryName, topLevelStatementOf } from "./modules"
import { exportOf } from "./names"
import { declareVars, lowerStatement } from "./statements"
import { namesIn } from "./survey"

export class Unit {
  readonly program: Program
  /** The hidden keys of all accessors and of all members that are reached through `super`. */
  readonly hiddenKeys: Set<string>
  /** Whether an object can own such a key. Known only at the end, so the constant is filled in then. */
  readonly ownsHiddenKeys = constant(false) as Expr & { kind: "constant" }
  readonly variables = new Map<ts.Symbol, Variable>()
  private readonly functions = new Map<ts.FunctionDeclaration, Fn>()
  private readonly topLevel = new Map<ts.Statement, { entry: Block; exit: Block } | undefined>()
  private readonly linked = new Set<ts.SourceFile>()
  private readonly pending: (() => void)[] = []

  constructor(
    readonly project: Project,
    readonly debug: boolean,
  ) {
    const main = newFunction(this, project.entry, "main")
    this.program = { main, functions: [], helpers: {}, libraries: new Set() }
    this.hiddenKeys = new Set(project.sourceFiles().flatMap(namesIn))
  }

  lower(heapBytes: number): Program {
    const { main, helpers } = this.program
    const start = new Builder(this, main, this.project.entry)
    const modules = importedModules(this.project, [this.project.standard, this.project.board, this.project.entry])
    const games = modules.filter(({ file }) => this.originOf(file) === "game").map(({ file }) => file)
    for (const file of [...games, this.project.board, ...modules.filter(({ bare }) => bare).map(({ file }) => file)])
      this.link(file)
    for (const file of games) declareVars(start, file)
    for (const name of ["remainder", "squareRoot", "reserveHeap", "pause"] as const) helpers[name] = this.operator(name)
    const heap = this.operator("prepareHeap")
    for (const work of this.pending) work()

    // A library does not announce its large allocations, so it gets the heap in one piece.
    const usesLibraries = [...this.program.libraries].some(name => name !== "@devicescript/core")
    let last = start.block
    for (const { file } of modules) {
      for (const code of file.statements.flatMap(statement => this.topLevel.get(statement) ?? [])) {
        last.exit = jump(code.entry, last.exit.at)
        last = code.exit
      }
      if (file === this.project.standard && !usesLibraries)
        last.statements.push(call(undefined, reference(heap), [constant(heapBytes)], main.at))
    }
    return this.program
  }

  placeOf(node: ts.Node): Place {
    return this.project.placeOf(node.getSourceFile(), node.getStart())
  }

  positionOf(node: ts.Node, functionName: string): Position {
    const { file, line, column } = this.placeOf(node)
    return { file, line, column, functionName, fields: undefined, caller: undefined }
  }

  /** A function that the compiler lowers syntax to. */
  operator(name: string): Fn {
    const operators = exportOf(this.project.checker, this.standardExport("operators")!, name)
    return this.functionFor(operators!.valueDeclaration as ts.FunctionDeclaration)
  }

  standardExport(name: string): ts.Symbol | undefined {
    const { checker, standard } = this.project
    return exportOf(checker, checker.getSymbolAtLocation(standard)!, name)
  }

  /** A function declared at the top of a module. */
  functionFor(declaration: ts.FunctionDeclaration): Fn {
    const known = this.functions.get(declaration)
    if (known) return known
    const fn = newFunction(this, declaration, declaration.name?.text ?? "default")
    this.functions.set(declaration, fn)
    this.link(declaration.getSourceFile())
    this.pending.push(() => lowerBody(this, fn, declaration))
    return fn
  }

  declarationOf(fn: Fn): ts.FunctionDeclaration {
    return [...this.functions].find(([, known]) => known === fn)![0]
  }

  /** A variable of a module or a namespace. Asking for it links its declaration. */
  globalFor(symbol: ts.Symbol): Variable {
    const known = this.variables.get(symbol)
    if (known) return known
    const variable = this.declare(symbol, this.program.main)
    for (const declaration of symbol.declarations!) {
      this.link(declaration.getSourceFile())
      if (this.originOf(declaration) === "game") continue
      this.include(topLevelStatementOf(declaration), declaresOnly(declaration) ? variable : undefined)
    }
    return variable
  }

  declare(symbol: ts.Symbol, owner: Fn): Variable {
    const declaration = symbol.valueDeclaration!
    const inGame = this.project.originOf(declaration) === "game"
    const landmark =
      inGame && ts.isVariableDeclaration(declaration) && ts.isSourceFile(declaration.parent.parent.parent)
    const pinned = this.debug && inGame
    const variable = newVariable(owner, symbol.name)
    Object.assign(variable, { pinned, landmark, scope: pinned ? this.scopeOf(declaration) : undefined })
    this.variables.set(symbol, variable)
    return variable
  }

  private scopeOf(declaration: ts.Declaration): Scope {
    const source = declaration.getSourceFile()
    const isVar =
      ts.isVariableDeclaration(declaration) &&
      ts.isVariableDeclarationList(declaration.parent) &&
      !(declaration.parent.flags & ts.NodeFlags.BlockScoped)
    const isBlock = (node: ts.Node): boolean =>
      ts.isBlock(node) || ts.isCaseBlock(node) || ts.isCatchClause(node) || ts.isIterationStatement(node, false)
    const home =
      ts.findAncestor(declaration.parent, node => ts.isFunctionLike(node) || (!isVar && isBlock(node))) ?? source
    const [first, last] = [home.getStart(), home.end].map(offset => this.project.placeOf(source, offset))
    return { file: first.file, firstLine: first.line, lastLine: last.line, isTopLevel: home === source }
  }

  originOf(node: ts.Node): Origin {
    return this.project.originOf(node) as Origin
  }

  private link(file: ts.SourceFile): void {
    if (this.linked.has(file)) return
    this.linked.add(file)
    const whole = this.project.originOf(file) === "game"
    for (const statement of file.statements) {
      if (ts.isImportDeclaration(statement)) {
        const module = (statement.moduleSpecifier as ts.StringLiteral).text
        if (isLibraryName(module) && (whole || !statement.importClause)) this.program.libraries.add(module)
      } else if (whole || !isDeclaration(statement)) this.include(statement)
    }
  }

  /** With `onlyFor`, the statement runs only if the finished program reads that variable. */
  private include(statement: ts.Statement, onlyFor?: Variable): void {
    if (this.topLevel.has(statement)) return
    this.topLevel.set(statement, undefined)
    this.pending.push(() => {
      const b = new Builder(this, this.program.main, statement)
      if (onlyFor) b.either(operation("isRead", read(onlyFor)), () => lowerStatement(b, statement))
      else lowerStatement(b, statement)
      this.topLevel.set(statement, { entry: b.entry, exit: b.block })
    })
  }
}

function isDeclaration(statement: ts.Statement): boolean {
  return ts.isDeclarationStatement(statement) || ts.isVariableStatement(statement)
}

/** Whether a declaration's statement makes nothing but its one variable. */
function declaresOnly(declaration: ts.Declaration): boolean {
  if (!ts.isVariableDeclaration(declaration)) return ts.isSourceFile(declaration.parent)
  const list = declaration.parent as ts.VariableDeclarationList
  return list.declarations.length === 1 && ts.isSourceFile(list.parent.parent)
}
