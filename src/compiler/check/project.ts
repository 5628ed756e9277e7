// A game, the engine and the libraries as one TypeScript program.
import { posix, sep } from "node:path"
import ts from "typescript"
import type { AssetImports } from "../../assets/imports"
import { librarySources } from "../../devicescript/bundle"
import { type Place, UserError } from "../../errors"
import { inPackage, nearbyPath, packageRoot } from "../../paths"
import type { Origin } from "../ir/nodes"
import { libraryTypes, typeSettings } from "./settings"

/** TypeScript names files with forward slashes everywhere. */
function slashed(path: string): string {
  return path.split(sep).join("/")
}

const ROOT = slashed(packageRoot)
/** No such folder exists: its files are served from memory. */
const GENERATED = `${ROOT}generated`
const BOARD = `${GENERATED}/board.ts`
const LIBRARIES = `${GENERATED}/@devicescript`
const STANDARD = `${ROOT}devs/std/`
const MAX_ERRORS = 10

let libraries: Map<string, string> | undefined
/** Parsed and bound files outlive a build, so a rebuild pays only for what changed. */
const parsed = new Map<string, ts.SourceFile>()

let lastEngine: ts.Program | undefined

/** `types` is the standard library's declarations, which stand for what `devs/std` implements. */
type FileOrigin = Origin | "library" | "types"

export class Project {
  readonly program: ts.Program
  readonly checker: ts.TypeChecker
  /** Answers for the engine's files. It is an earlier build's while they stay the same, and so has its answers ready. */
  private readonly engineChecker: ts.TypeChecker
  private readonly origins = new Map<ts.SourceFile, FileOrigin>()
  readonly entry: ts.SourceFile
  readonly board: ts.SourceFile
  readonly standard: ts.SourceFile

  constructor(
    entry: string,
    boardModule: string,
    readonly assets: AssetImports,
  ) {
    const { compilerOptions, files } = typeSettings(LIBRARIES)
    const { options } = ts.convertCompilerOptionsFromJson(compilerOptions, ROOT)
    const standard = slashed(inPackage("devs", "std", "index.ts"))
    const rootNames = [...files, standard, BOARD, entry].map(slashed)
    this.program = ts.createProgram({ rootNames, options, host: createHost(options, boardModule, assets) })
    this.checker = this.program.getTypeChecker()
    const isKnown = (file: ts.SourceFile): boolean =>
      this.originOf(file) === "game" || lastEngine?.getSourceFile(file.fileName) === file
    if (!this.program.getSourceFiles().every(isKnown)) lastEngine = this.program
    this.engineChecker = lastEngine!.getTypeChecker()
    this.entry = this.program.getSourceFile(slashed(entry))!
    this.board = this.program.getSourceFile(BOARD)!
    this.standard = this.program.getSourceFile(standard)!
  }

  checkerFor(node: ts.Node): ts.TypeChecker {
    return this.originOf(node) === "game" ? this.checker : this.engineChecker
  }

  originOf(node: ts.Node): FileOrigin {
    const file = node.getSourceFile()
    return this.origins.get(file) ?? this.origins.set(file, this.classify(file)).get(file)!
  }

  private classify(file: ts.SourceFile): FileOrigin {
    const path = file.fileName
    if (path.startsWith(LIBRARIES)) return "library"
    if (path === `${ROOT}devs/globals.d.ts` || this.program.isSourceFileDefaultLibrary(file)) return "types"
    if (path.startsWith(STANDARD)) return "standard"
    return [`${ROOT}devs/`, `${ROOT}drivers/`, BOARD].some(start => path.startsWith(start)) ? "engine" : "game"
  }

  /** The files that were read from disk and hold code or types of ours or the game's. */
  sourceFiles(): ts.SourceFile[] {
    return this.program.getSourceFiles().filter(file => !["library", "types"].includes(this.originOf(file)))
  }

  /** The path that messages show. */
  nameOf(file: ts.SourceFile): string {
    if (this.originOf(file) !== "game") return `handcart/${posix.relative(ROOT, file.fileName)}`
    return nearbyPath(this.assets.named(file.fileName)?.path ?? file.fileName)
  }

  placeOf(file: ts.SourceFile, offset: number): Place {
    const { line, character } = file.getLineAndCharacterOfPosition(offset)
    return { file: this.nameOf(file), line: line + 1, column: character + 1 }
  }

  /** Throws the game's syntax errors or, if it has none, its type errors. Installed packages are taken on trust. */
  check(): void {
    const own = this.sourceFiles().filter(
      file => this.originOf(file) === "game" && !this.program.isSourceFileFromExternalLibrary(file),
    )
    const syntax = own.flatMap(file => this.program.getSyntacticDiagnostics(file))
    const errors = syntax.length > 0 ? syntax : own.flatMap(file => this.program.getSemanticDiagnostics(file))
    if (errors.length === 0) return
    const [first, ...others] = errors.slice(0, MAX_ERRORS).map(({ file, start, messageText }) => {
      return new UserError(ts.flattenDiagnosticMessageText(messageText, "\n"), this.placeOf(file!, start!))
    })
    first.others = others
    throw first
  }
}

function createHost(options: ts.CompilerOptions, boardModule: string, assets: AssetImports): ts.CompilerHost {
  libraries ??= new Map(libraryTypes(librarySources()).map(([path, text]) => [`${LIBRARIES}/${path}`, text]))
  const generated = (path: string): string | undefined =>
    path === BOARD ? boardModule : (libraries!.get(path) ?? assets.named(path)?.text)
  const readFile = (path: string): string | undefined => generated(path) ?? ts.sys.readFile(path)
  const resolutions = ts.createModuleResolutionCache(ROOT, path => path, options)
  const host: ts.CompilerHost = {
    ...ts.createCompilerHost(options),
    jsDocParsingMode: ts.JSDocParsingMode.ParseForTypeErrors,
    readFile,
    fileExists: path => generated(path) !== undefined || ts.sys.fileExists(path),
    directoryExists: path => path.startsWith(GENERATED) || ts.sys.directoryExists(path),
    getSourceFile(path, settings) {
      const text = readFile(path)
      if (text === undefined) return undefined
      if (parsed.get(path)?.text !== text) parsed.set(path, ts.createSourceFile(path, text, settings, true))
      return parsed.get(path)
    },
    resolveModuleNameLiterals: (specifiers, path, _redirected, _options, file) =>
      specifiers.map(specifier => {
        const asset = assets.resolve(specifier, file)
        if (asset) return { resolvedModule: { resolvedFileName: asset.name, extension: ts.Extension.Ts } }
        const mode = ts.getModeForUsageLocation(file, specifier, options)
        return ts.resolveModuleName(specifier.text, path, options, host, resolutions, undefined, mode)
      }),
  }
  return host
}
