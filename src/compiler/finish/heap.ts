// `devs/std/heap.ts` keeps the VM's free blocks small, because every allocation clears the whole block that it is cut
// from. This tells it of each allocation that may be too large for those blocks.
import { isOnly } from "../flow/facts"
import { fillsNewArray, lengthOf } from "../ir/array-loops"
import { splitBlock } from "../ir/graph"
import { Kind } from "../ir/kinds"
import {
  blockBeside,
  branch,
  call,
  constant,
  isOperation,
  jump,
  nativeCallee,
  operation,
  read,
  reference,
  textOf,
} from "../ir/make"
import type { Block, Expr, Fn, Statement } from "../ir/nodes"
import { type PassContext, temporaryFor } from "../passes/context"

/** As in `devs/std/heap.ts`. */
const SMALL_BYTES = 2000
const SLOT_BYTES = 8
/** An array that grows is copied, and for a moment there are two. */
const GROWTH = 2.25
/** An array that grows item by item pays as it goes. */
const ONE_MORE = 2 * SLOT_BYTES * GROWTH
const WHOLE_HEAP = 1 << 20
/** The natives that can make a text longer than any they are given. */
const TEXT_MAKERS = ["ds.format", "JSON.stringify", "toString", "join"]

export function announceLargeAllocations(context: PassContext, fn: Fn): void {
  for (const block of [...fn.blocks]) {
    for (let index = block.statements.length - 1; index >= 0; index--) announce(context, fn, block, index)
  }
}

function announce(context: PassContext, fn: Fn, block: Block, index: number): void {
  const statement = block.statements[index]
  const reserveHeap = context.program.helpers.reserveHeap!
  if (statement.at.file === reserveHeap.at.file) return
  const need =
    needOf(context, fn, statement) ?? (block.exit.kind === "throw" ? undefined : textNeed(context, statement))
  if (!need) return
  const { count, bytesEach, isAfter, bytes } = need
  const facts = context.analysis.of(count)
  if (isOnly(facts, Kind.Finite | Kind.NaN) && facts.max * bytesEach <= SMALL_BYTES) return
  const { at } = statement
  const rest = splitBlock(fn, block, isAfter ? index + 1 : index)
  const reserve = call(
    undefined,
    reference(reserveHeap),
    [bytes ? constant(bytes) : operation("*", count, constant(bytesEach))],
    at,
  )
  const large = blockBeside(block, [reserve], jump(rest, at), true)
  // Most stores at a high index lengthen nothing.
  const grows = operation("<=", lengthOf(statement.args[0]), count)
  const high = statement.kind === "set" ? blockBeside(block, [], branch(grows, large, rest, at), true) : large
  fn.blocks.push(...new Set([large, high]))
  block.exit = branch(operation("<", constant(Math.floor(SMALL_BYTES / bytesEach)), count), high, rest, at)
}

interface Need {
  count: Expr
  bytesEach: number
  /** Whether the count is known only once the statement has run. */
  isAfter?: boolean
  /** What to reserve, where that does not follow from the count. */
  bytes?: number
}

/** Texts are copied by operators that are not watched, so the first long one is taken to need the whole heap. */
function textNeed({ analysis }: PassContext, statement: Statement): Need | undefined {
  const { kind, args, target } = statement
  const name = kind === "invoke" ? textOf(args[1]) : nativeCallee(statement)
  const isJoined = kind === "assign" && isOperation(args[0], "+")
  if (!target || !(isJoined || TEXT_MAKERS.includes(name ?? ""))) return undefined
  const text = read(target)
  return isOnly(analysis.of(text), Kind.String)
    ? { count: lengthOf(text), bytesEach: 1, isAfter: true, bytes: WHOLE_HEAP }
    : undefined
}

/** The methods that copy an Image or a Buffer. */
function copyNeed({ analysis }: PassContext, { args: [receiver, key, other] }: Statement): Need | undefined {
  const name = textOf(key)
  const facts = analysis.of(receiver)
  if (name === "clone" || name === "transposed") {
    const [width, height] = ["width", "height"].map(side => operation("get", receiver, constant(side)))
    // An Image that a library hands back is not known for one.
    return facts.kinds & (Kind.Image | Kind.Foreign)
      ? { count: operation("*", width, height), bytesEach: 0.5 }
      : undefined
  }
  if (!isOnly(facts, Kind.Buffer | Kind.Nullish)) return undefined
  if (name === "concat") return { count: operation("+", lengthOf(receiver), lengthOf(other)), bytesEach: 1 }
  return name === "slice" ? { count: lengthOf(receiver), bytesEach: 1 } : undefined
}

function needOf(context: PassContext, fn: Fn, statement: Statement): Need | undefined {
  const { kind, args } = statement
  if ((kind === "call" || kind === "invoke") && statement.spread) return undefined
  switch (nativeCallee(statement)) {
    case "Buffer.alloc":
      return { count: args[2], bytesEach: 1 }
    case "Buffer.from":
      return { count: lengthOf(args[2]), bytesEach: 1 }
    case "Image.alloc":
      return args.length > 5 ? undefined : { count: operation("*", args[2], args[3]), bytesEach: 0.5 }
    case "Array":
    case "arrayWithRoom":
      return args[2] && { count: args[2], bytesEach: SLOT_BYTES }
  }
  if (kind === "array") return { count: constant(args.length), bytesEach: SLOT_BYTES }
  const copy = kind === "invoke" ? copyNeed(context, statement) : undefined
  if (copy) return copy
  const arrays =
    kind === "invoke" || kind === "set" ? context.analysis.of(args[0]).sites.filter(site => site.kind === "array") : []
  if (statement.kind === "set") {
    if (statement.isWithin || statement.placeholder) return undefined
    const startsEmpty = arrays.some(({ statement: maker }) => maker?.kind === "array" && maker.args.length === 0)
    return startsEmpty ? { count: args[1], bytesEach: SLOT_BYTES * GROWTH, bytes: ONE_MORE } : undefined
  }
  if (arrays.length === 0 || fillsNewArray(statement)) return undefined
  switch (textOf(args[1])) {
    case "push":
      statement.target ??= temporaryFor(context, fn, lengthOf(args[0]))
      return { count: read(statement.target), bytesEach: SLOT_BYTES * GROWTH, isAfter: true, bytes: ONE_MORE }
    case "pushRange":
      return { count: operation("+", lengthOf(args[0]), lengthOf(args[2])), bytesEach: SLOT_BYTES * GROWTH }
    case "insert":
      return { count: args[3], bytesEach: SLOT_BYTES * GROWTH }
    case "slice":
      return { count: lengthOf(args[0]), bytesEach: SLOT_BYTES }
    default:
      return undefined
  }
}
