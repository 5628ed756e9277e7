// Most of a game's lists are short. The first turns of a loop over one are written out with constant indices, which
// leaves nothing to count. Only the usual way through a turn is copied: any other goes on in the loop itself.
import { canCopy } from "../ir/counted-loops"
import { evaluate } from "../ir/evaluate"
import { type Loop, loopsOf, sourcesOf } from "../ir/graph"
import { isPrivate, Liveness } from "../ir/liveness"
import {
  assign,
  blockBeside,
  constant,
  copyStep,
  isOperation,
  jump,
  newVariable,
  numberOf,
  read,
  variableOf,
} from "../ir/make"
import type { Block, Expr, Fn, Primitive, Statement, Variable } from "../ir/nodes"
import { blockSize, rewriteAll } from "../ir/walk"
import type { Allowance } from "../passes/budget"
import { isPinned, type PassContext } from "../passes/context"
import { sentinelOf } from "./loop-bounds"

/** In steps: the most that is copied of one turn, and of all. */
const LARGEST_TURN = 90
const LARGEST_COPY = 300
const MOST_TURNS = 12
/** As far as can be guessed: the least share of the turns that run a block that is copied, and that stay in the copy. */
const LEAST_SHARE = 1 / 8
const LEAST_STAYING = 0.7

interface Plan {
  loop: Loop
  entry: Block
  counter: Variable
  item: Variable
  first: number
  turns: number
  /** The blocks that are copied. */
  usual: Set<Block>
}

/** The copies lead into the middle of their loop, which only the layout can bear. They are added to `frequencies`. */
export function peelFirstTurns(
  context: PassContext,
  fn: Fn,
  frequencies: Map<Block, number>,
  allowance: Allowance,
): void {
  const loops = isPinned(context, fn) ? [] : loopsOf(fn.blocks)
  const isRepeated = ({ header }: Loop): boolean =>
    !header.brief && loops.filter(({ blocks }) => blocks.has(header)).length > (fn === context.program.main ? 1 : 0)
  const plans = loops.flatMap(
    loop => (isRepeated(loop) && planFor(context, fn, loop, loops, frequencies, allowance)) || [],
  )
  if (plans.length === 0) return
  const liveness = new Liveness(fn)
  const live = new Map(fn.blocks.map(block => [block, liveness.before(block)]))
  // A loop that is entered from another's last block must have its way in by the time that the block is copied.
  for (const plan of plans) {
    const peeler = new Peeler(fn, plan, live, frequencies)
    fn.blocks.splice(fn.blocks.indexOf(plan.loop.header), 0, ...peeler.copies)
    fn.blocks.push(...peeler.ways)
  }
}

function planFor(
  context: PassContext,
  fn: Fn,
  loop: Loop,
  loops: Loop[],
  frequencies: Map<Block, number>,
  allowance: Allowance,
): Plan | undefined {
  const sentinel = sentinelOf(loop)
  if (!sentinel?.item || loop.header.region || !canCopy(loop)) return undefined
  const { counter, item, length } = sentinel
  if (!isPrivate(counter, fn) || !isPrivate(item, fn)) return undefined
  const sources = sourcesOf(fn.blocks)
  const entries = sources[loop.header.number].filter(block => !loop.blocks.has(block))
  const first = entries.length === 1 ? valueAfter(entries[0], counter, sources) : undefined
  const usual = usualBlocks(loop, loops, frequencies)
  if (first === undefined || !usual) return undefined
  const size = [...usual].reduce((sum, block) => sum + blockSize(block), 0)
  const turns = Math.min(MOST_TURNS, Math.floor(LARGEST_COPY / size), context.analysis.of(length).max + 1)
  return allowance.take(turns * size) ? { loop, entry: entries[0], counter, item, first, turns, usual } : undefined
}

function valueAfter(block: Block, counter: Variable, sources: Block[][]): number | undefined {
  const start = block.statements.findLast(({ target }) => target === counter)
  if (start) return start.kind === "assign" ? numberOf(start.args[0]) : undefined
  const [only, ...others] = sources[block.number]
  return only && others.length === 0 && only.exit.next.includes(block) ? valueAfter(only, counter, sources) : undefined
}

/** The likeliest blocks that fit, if most turns go all the way round in them. */
function usualBlocks({ header, blocks }: Loop, loops: Loop[], frequencies: Map<Block, number>): Set<Block> | undefined {
  const isInner = (block: Block): boolean => loops.find(loop => loop.blocks.has(block))!.header !== header
  const isLikely = (block: Block): boolean =>
    !block.rare && frequencies.get(block)! >= frequencies.get(header)! * LEAST_SHARE
  const likeliest = [...blocks]
    .filter(block => isLikely(block) && !isInner(block))
    .sort((a, b) => frequencies.get(b)! - frequencies.get(a)!)
  let size = 0
  const usual = new Set(likeliest.filter(block => (size += blockSize(block)) <= LARGEST_TURN))
  const staying = new Map<Block, number>()
  const chanceFrom = (block: Block): number => {
    if (staying.has(block)) return staying.get(block)!
    const ways = block.exit.next.filter(next => blocks.has(next) && !next.rare)
    const sum = ways.reduce((total, next) => total + (next === header ? 1 : usual.has(next) ? chanceFrom(next) : 0), 0)
    return staying.set(block, sum / ways.length || 0).get(block)!
  }
  return usual.has(header) && chanceFrom(header) >= LEAST_STAYING ? usual : undefined
}

class Peeler {
  readonly copies: Block[] = []
  /** The blocks that lead from the copies back to the originals. */
  readonly ways: Block[] = []
  private readonly made = new Map<number, Map<Block, Block>>()
  /** The copies' own, which can be kept in the register even if the loop's cannot. */
  private readonly item: Variable

  constructor(
    fn: Fn,
    private readonly plan: Plan,
    private readonly live: Map<Block, readonly Variable[]>,
    private readonly frequencies: Map<Block, number>,
  ) {
    const { loop, entry, item, first } = plan
    this.item = newVariable(fn, item.name, item.facts)
    const top = this.blockFor(loop.header, first)
    live.set(top, live.get(loop.header)!)
    entry.exit.next = entry.exit.next.map(next => (next === loop.header ? top : next))
  }

  /** Where to go in place of `original` while the counter would be `count`. */
  private blockFor(original: Block, count: number): Block {
    const made = this.made.get(count) ?? this.made.set(count, new Map()).get(count)!
    if (made.has(original)) return made.get(original)!
    const { loop, usual, first, turns } = this.plan
    const isCopied = usual.has(original) && (original !== loop.header || count < first + turns)
    const block = isCopied ? this.copy(original, count) : this.wayBack(original, count)
    made.set(original, block)
    return block
  }

  private copy(original: Block, count: number): Block {
    const { counter, item } = this.plan
    const change = (expr: Expr): Expr =>
      variableOf(expr) === counter ? constant(count) : variableOf(expr) === item ? read(this.item) : folded(expr)
    const copy = blockBeside(original, [], original.exit)
    this.copies.push(copy)
    this.frequencies.set(copy, 2 * this.frequencies.get(original)!)
    for (const statement of original.statements) {
      if (statement.target === counter) count++
      else {
        const own = copyStep(statement, rewriteAll(statement.args, change).slice())
        if (own.target === item) own.target = this.item
        copy.statements.push(own)
      }
    }
    const exit = copyStep(original.exit, rewriteAll(original.exit.args, change).slice())
    const [test] = exit.args
    copy.exit = exit.kind === "branch" && test.kind === "constant" ? jump(exit.next[test.value ? 0 : 1], exit.at) : exit
    copy.exit.next = copy.exit.next.map(next => this.blockFor(next, count))
    return copy
  }

  private wayBack(original: Block, count: number): Block {
    const { counter, item, loop } = this.plan
    const { at } = loop.header.exit
    const needed = [assign(counter, constant(count), at), assign(item, read(this.item), at)].filter(
      ({ target }: Statement) => this.live.get(original)!.includes(target!),
    )
    if (needed.length === 0) return original
    const way = blockBeside(loop.header, needed, jump(original, at), true)
    this.frequencies.set(way, this.frequencies.get(original)! / 2)
    this.ways.push(way)
    return way
  }
}

/** By now objects are packed, and the analysis would misread their indices. */
function folded(expr: Expr): Expr {
  if (!isOperation(expr, "+", "-", "*", "&")) return expr
  const [a, b] = expr.args.map(numberOf)
  return a === undefined || b === undefined ? expr : constant(evaluate(expr.operator, a, b) as Primitive)
}
