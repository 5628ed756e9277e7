// What the VM's natives give and what they do with their arguments, from their C source.
import { Kind, type Kinds } from "../ir/kinds"
import { asNumber } from "./arithmetic"
import type { Solver } from "./cell"
import {
  ANYTHING,
  BOOLEAN,
  type Facts,
  INT32,
  integers,
  isNothing,
  join,
  joinAll,
  MISSING,
  narrowed,
  NOTHING,
  numbers,
  ofKinds,
  ofSite,
  ofValue,
  soleValue,
  STRING,
} from "./facts"
import { ANY_LENGTH, type Heap } from "./heap"
import type { Site } from "./site"

export interface NativeCall {
  heap: Heap
  solver: Solver
  args: Facts[]
  gives?: Kinds
  isWithin?: boolean
  /** The array that this call makes. */
  newArray(): Site
}

type Model = Facts | ((call: NativeCall) => Facts)

const NUMBER = ofKinds(Kind.Number)
const BUFFER = ofKinds(Kind.Buffer)
const FOREIGN = ofKinds(Kind.Foreign)
const INDEX = integers(-1, ANY_LENGTH.max)

function rounded({ args }: NativeCall): Facts {
  const { kinds, min, max } = asNumber(args[0])
  return kinds & Kind.Finite
    ? numbers((kinds & ~Kind.Fraction) | Kind.Integer, Math.floor(min), Math.ceil(max))
    : ofKinds(kinds)
}

/** Only a whole power that is exact is the same on every chip. */
function power({ args }: NativeCall): Facts {
  if (args.some(isNothing)) return NOTHING
  const [base, exponent] = args.map(arg => soleValue(arg)?.value)
  if (!Number.isInteger(base) || !Number.isInteger(exponent)) return NUMBER
  const result = Number(base) ** Number(exponent)
  return Number.isInteger(result) && Math.abs(result) <= 2 ** 53 ? ofValue(result) : NUMBER
}

/** Natives that run none of the program's code and change nothing but what they make. */
const PURE: Partial<Record<string, Model>> = {
  "Math.ceil": rounded,
  "Math.round": rounded,
  "Math.floor": rounded,
  "Math.log": NUMBER,
  "Math.pow": power,
  "Math.idiv": INT32,
  "Math.imod": INT32,
  "Math.imul": INT32,
  "Buffer.alloc": BUFFER,
  "Buffer.from": call => (scan(call, call.args[0]), BUFFER),
  "Image.alloc": ofKinds(Kind.Image),
  "String.fromCharCode": STRING,
  "ds.format": STRING,
  "ds.parseFloat": NUMBER,
  "ds.millis": integers(0, 2 ** 53),
  "DsFiber.self": FOREIGN,
  arrayWithRoom: call => arrayOf(call, NOTHING, integers(0, 0)),
  Array: call => {
    const length = narrowed(call.args[0] ?? integers(0, 0), Kind.Integer)
    return arrayOf(
      call,
      MISSING,
      isNothing(length) ? NOTHING : integers(Math.max(0, length.min), Math.min(length.max, ANY_LENGTH.max)),
    )
  },
  "Object.keys": call => (
    scan(call, call.args[0]),
    join(arrayOf(call, STRING), call.args[0].kinds ? MISSING : NOTHING)
  ),
  "Object.values": call => arrayOf(call, scan(call, call.args[0])),
}

/** Natives that run none of the program's code, and let no other fiber run. */
const QUIET: Partial<Record<string, Model>> = {
  "Math.random": numbers(Kind.Finite, 0, 1),
  "ds.print": MISSING,
  "ds.gpio": FOREIGN,
  "ds.spiConfigure": MISSING,
  "JSON.parse": ANYTHING,
  "JSON.stringify": call => (scanDeeply(call, call.args[0], new Set()), join(STRING, MISSING)),
  "Object.assign": ({ heap, solver, args: [target, source] }) => {
    for (const site of source.sites) site.scanned = true
    const values = joinAll(source.sites.map(site => solver.read(site.everything)))
    heap.set(target, STRING, source.kinds & Kind.Foreign ? join(values, heap.fromOutside()) : values)
    return target
  },
}

export function isPureNative(path: string): boolean {
  return path in PURE
}

export function isQuietNative(path: string): boolean {
  return path in PURE || (path in QUIET && path !== "Object.assign")
}

export function callNative(path: string, call: NativeCall): Facts {
  const model = PURE[path] ?? QUIET[path]
  if (!model) return callOutside(call)
  return typeof model === "function" ? model(call) : model
}

export function callOutside({ heap, args, gives }: NativeCall): Facts {
  for (const arg of args) heap.escape(arg)
  return heap.fromOutside(gives)
}

/** Everything that the objects hold themselves. */
function scan({ heap, solver }: NativeCall, objects: Facts): Facts {
  for (const site of objects.sites) site.scanned = true
  const own = joinAll(objects.sites.map(site => solver.read(site.everything)))
  return objects.kinds & Kind.Foreign ? join(own, heap.fromOutside()) : own
}

function scanDeeply(call: NativeCall, objects: Facts, seen: Set<Site>): void {
  for (const site of objects.sites) if (!seen.has(site)) scanDeeply(call, scan(call, ofSite(site)), seen.add(site))
}

function arrayOf(call: NativeCall, elements: Facts, length = ANY_LENGTH): Facts {
  const array = call.newArray()
  call.heap.store(array, array.elements, elements)
  call.solver.write(array.length, length)
  return ofSite(array)
}

export const RESIZING_METHODS = ["push", "pushRange", "insert"]

export function callArrayMethod(array: Site, name: string | undefined, call: NativeCall): Facts {
  const { heap, solver, args } = call
  const grow = (values: Facts, shortest: number): Facts => {
    array.changed = true
    heap.store(array, array.elements, values)
    solver.write(array.length, integers(shortest, ANY_LENGTH.max))
    return ANY_LENGTH
  }
  switch (name) {
    case "push":
      return grow(joinAll(args), ANY_LENGTH.max)
    case "pushRange":
      return grow(scan(call, args[0]), ANY_LENGTH.max)
    case "insert":
      return (grow(args[1].max > 0 && !call.isWithin ? MISSING : NOTHING, 0), MISSING)
    case "slice":
      return arrayOf(call, scan(call, ofSite(array)))
    case "join":
      return (scan(call, ofSite(array)), STRING)
    // The VM's arrays lack these. Conversions name them for other objects, after a test that the analysis cannot follow.
    case "toString":
    case "valueOf":
    case "toJSON":
      return NOTHING
    default:
      heap.escape(ofSite(array))
      return callOutside(call)
  }
}

const METHOD_RESULTS: Partial<Record<string, Facts>> = {
  charCodeAt: join(integers(0, 0x10ffff), ofKinds(Kind.NaN)),
  indexOf: INDEX,
  get: integers(0, 15),
  overlapsWith: BOOLEAN,
  equals: BOOLEAN,
  setMode: MISSING,
}

/** A method of a string, a Buffer or an Image. */
export function callBuiltInMethod(name: string | undefined, call: NativeCall): Facts {
  for (const arg of call.args) scan(call, arg)
  return (name && Object.hasOwn(METHOD_RESULTS, name) && METHOD_RESULTS[name]) || narrowed(ANYTHING, call.gives)
}
