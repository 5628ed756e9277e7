// What each statement can change and each expression depends on, so that a pass knows what it may reorder.
import { Kind } from "../ir/kinds"
import { directCallee, isLookup, nativeCallee, textOf } from "../ir/make"
import type { Expr, Fn, Program, Statement, Variable } from "../ir/nodes"
import { eachStatement, visit } from "../ir/walk"
import type { Analysis } from "./analysis"
import type { Cell } from "./cell"
import type { Facts } from "./facts"
import { isBuiltInMethod, nameOf } from "./heap"
import { isQuietNative, RESIZING_METHODS } from "./natives"

/** The bytes of all Buffers, and everything that belongs to the VM or a library. */
const BYTES = "bytes"
const OUTSIDE = "outside"
/** The part of the outside that `setMode` changes. */
const PINS = "pins"
export type Location = Variable | Cell | typeof BYTES | typeof OUTSIDE | typeof PINS

export class Effects {
  /** What a call of each function can change, apart from its own variables. */
  private readonly ofFunction = new Map<Fn, Set<Location>>()
  /** What can change while the VM, a library or another fiber runs. */
  private readonly ofOutside = new Set<Location>([BYTES, OUTSIDE])
  private readonly ofBuiltIns = new Set<Location>([BYTES, PINS])
  private readonly background: Set<Set<Location>>
  private readonly ofMain: Set<Location>

  constructor(
    program: Program,
    private readonly analysis: Analysis,
  ) {
    const includes = new Map<Set<Location>, Set<Set<Location>>>()
    for (const fn of program.functions) this.ofFunction.set(fn, new Set())
    for (const [fn, own] of this.ofFunction) {
      includes.set(own, new Set())
      eachStatement(fn, statement => {
        if (statement.target?.shared) own.add(statement.target)
        for (const location of this.directWrites(statement)) own.add(location)
        for (const set of this.calledSets(statement)) includes.get(own)!.add(set)
      })
    }
    // A callback that waits lets the main fiber run, so then anything can change.
    const fibers = [...analysis.callbacks]
    includes.set(this.ofOutside, new Set(fibers.flatMap(fn => this.ofFunction.get(fn) ?? [])))
    this.background = new Set(fibers.length > 0 ? reachableFrom(this.ofOutside, includes) : [])
    for (const set of includes.keys()) {
      for (const other of reachableFrom(set, includes))
        if (other !== set) for (const location of other) set.add(location)
    }
    this.ofMain = this.ofFunction.get(program.main)!
  }

  /** Whether a statement of `fn` can change any of the locations. */
  changes(fn: Fn, statement: Statement, locations: Location[]): boolean {
    if (locations.length === 0) return false
    if (statement.target && locations.includes(statement.target)) return true
    if (statement.kind === "assign") return false
    if (this.directWrites(statement).some(location => locations.includes(location))) return true
    const sets = this.calledSets(statement)
    if (this.background.has(this.ofFunction.get(fn)!) && sets.some(set => set.has(OUTSIDE))) sets.push(this.ofMain)
    return sets.some(set => locations.some(location => set.has(location)))
  }

  reads(expr: Expr): Location[] {
    const locations: Location[] = []
    visit(expr, part => {
      if (part.kind === "variable") locations.push(part.variable)
      else if (part.kind === "operation" && part.operator === "getAt") locations.push(BYTES)
      else if (isLookup(part))
        locations.push(...this.cellsRead(this.analysis.of(part.args[0]), this.analysis.of(part.args[1])))
    })
    return locations
  }

  private cellsRead(object: Facts, key: Facts): Location[] {
    const name = nameOf(key)
    const locations: Location[] = []
    if (object.kinds & Kind.Foreign) locations.push(OUTSIDE, PINS)
    if (object.kinds & Kind.Buffer && name === undefined) locations.push(BYTES)
    for (const first of object.sites) {
      for (let site: typeof first.prototype = first; site && site !== "foreign"; site = site.prototype) {
        if (site.escaped || site.kind === "native") locations.push(OUTSIDE)
        if (name === undefined) locations.push(site.everything)
        else if (name === "length" && site.kind === "array") locations.push(site.length)
        else locations.push(site.field(name), site.unnamed)
      }
    }
    return locations
  }

  private directWrites(statement: Statement): Location[] {
    const { kind, args } = statement
    if (kind === "setAt") return [BYTES]
    if (kind === "call")
      return nativeCallee(statement) === "Object.assign" ? this.cellsWritten(this.analysis.of(args[2]), undefined) : []
    if (kind !== "set" && kind !== "delete" && kind !== "invoke") return []
    const object = this.analysis.of(args[0])
    if (kind !== "invoke") return this.cellsWritten(object, this.analysis.of(args[1]))
    const arrays = RESIZING_METHODS.includes(textOf(args[1])!) ? object.sites.filter(site => site.kind === "array") : []
    return [
      ...arrays.flatMap(site => [site.length, site.everything]),
      ...(object.kinds & (Kind.Buffer | Kind.Image) ? [BYTES as Location] : []),
    ]
  }

  private cellsWritten(object: Facts, key: Facts | undefined): Location[] {
    const name = key && nameOf(key)
    const cells = object.sites.flatMap(site => {
      if (name !== undefined) return [site.everything, site.field(name)]
      const inRange = site.kind === "array" && key && key.max < site.length.facts.min
      return inRange ? [site.everything] : [site.everything, site.unnamed, site.length]
    })
    return [
      ...cells,
      ...(object.kinds & Kind.Buffer ? [BYTES as Location] : []),
      ...(object.kinds & Kind.Foreign ? [OUTSIDE as Location] : []),
    ]
  }

  private calledSets(statement: Statement): Set<Location>[] {
    if (statement.kind === "library") return statement.pure ? [] : [this.ofOutside]
    if (statement.kind !== "call" && statement.kind !== "invoke") return []
    const direct = directCallee(statement)
    if (direct) return [this.ofFunction.get(direct)!]
    const first = this.analysis.of(statement.args[0])
    if (
      statement.kind === "invoke" &&
      first.sites.length === 0 &&
      isBuiltInMethod(first.kinds, textOf(statement.args[1])!)
    )
      return [this.ofBuiltIns]
    const isOwn = (site: Facts["sites"][number]): boolean => site.kind === "object" || site.kind === "native"
    const objects = { ...first, kinds: first.kinds & Kind.Foreign, sites: first.sites.filter(isOwn) }
    const callee =
      statement.kind === "call" ? first : this.analysis.member(objects, this.analysis.of(statement.args[1]))
    const sets = callee.sites.flatMap(({ fn, path, builtIn }) => {
      if (fn) return this.ofFunction.get(fn) ?? []
      return builtIn ? this.ofBuiltIns : path && !isQuietNative(path) ? this.ofOutside : []
    })
    return callee.kinds & Kind.Foreign ? [...sets, this.ofOutside] : sets
  }
}

function reachableFrom<T>(start: T, edges: Map<T, Set<T>>): Set<T> {
  const found = new Set([start])
  for (const node of found) for (const next of edges.get(node) ?? []) found.add(next)
  return found
}
