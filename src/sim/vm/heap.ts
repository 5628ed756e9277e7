import type { DebugInfo } from "../../cartridge"
import { activations, allFibers } from "./fibers"
import {
  Activation,
  ArrayObject,
  Block,
  BoundFunction,
  BufferObject,
  Context,
  FunctionHeader,
  Heap,
  Image,
  MapObject,
  type Memory,
  Tag,
  VALUE_BYTES,
} from "./layout"

/** The size of each free block. They are all the room there is only just after a collection. */
export function freeBlocks(memory: Memory, context: number): number[] {
  const sizes = []
  const first = memory.u32(memory.u32(context + Context.heap) + Heap.firstFree)
  for (let block = first; block; block = memory.u32(block + Block.nextFree)) sizes.push(sizeOf(memory, block))
  return sizes
}

export function freeBytes(memory: Memory, context: number): number {
  return freeBlocks(memory, context).reduce((sum, size) => sum + size, 0)
}

/** A variable, with the part of the heap that is nearer to it than to any other. */
export interface Holder {
  name: string
  bytes: number
  objects: number
}

/** What keeps the heap's contents alive, largest first. */
export function heapHolders(memory: Memory, context: number, debug: DebugInfo): Holder[] {
  const holders = new Map<string, Holder>()
  const owners = new Map<number, Holder>()
  const claim = (block: number, holder: Holder): void => {
    if (block && !owners.has(block)) owners.set(block, holder)
  }
  const addRoot = (name: string, block: number): void => {
    if (!holders.has(name)) holders.set(name, { name, bytes: 0, objects: 0 })
    claim(block, holders.get(name)!)
  }

  const globals = memory.u32(context + Context.globals)
  debug.globals.forEach((name, slot) => addRoot(name, pointerIn(memory, globals + slot * VALUE_BYTES)))
  for (const call of allFibers(memory, context).flatMap(fiber => activations(memory, fiber).reverse())) {
    const start = memory.u32(memory.u32(call + Activation.function) + FunctionHeader.start)
    const { name = "?", slots = [] } = debug.functions.find(fn => fn.start === start) ?? {}
    addRoot(`calls of ${name}`, call)
    slotsOf(memory, call).forEach((block, slot) => addRoot(`${slots[slot] ?? "a value"} in ${name}`, block))
  }

  // A Map also yields the entries added while it is walked, so this is a search breadth first from all the roots.
  for (const [block, holder] of owners) {
    holder.bytes += sizeOf(memory, block)
    if (tagOf(memory, block) !== Tag.bytes) holder.objects++
    for (const child of referents(memory, block)) claim(child, holder)
  }
  return [...holders.values()].filter(holder => holder.bytes > 0).sort((a, b) => b.bytes - a.bytes)
}

function sizeOf(memory: Memory, block: number): number {
  return (memory.u32(block + Block.words) & 0xffffff) * 4
}

export function tagOf(memory: Memory, block: number): number {
  return memory.u8(block + Block.tag) & Tag.mask
}

/** The block that the value at an address points to, or 0. */
export function pointerIn(memory: Memory, value: number): number {
  const high = memory.u32(value + 4)
  const isHandle = (high & 0x7ff00000) === 0
  return isHandle && high & 8 ? memory.u32(value) : 0
}

function pointersIn(memory: Memory, values: number, count: number): number[] {
  return Array.from({ length: count }, (_, i) => pointerIn(memory, values + i * VALUE_BYTES))
}

function slotsOf(memory: Memory, call: number): number[] {
  const count = memory.u16(memory.u32(call + Activation.function) + FunctionHeader.slotCount)
  return pointersIn(memory, call + Activation.slots, count)
}

/** An array or map keeps its values in a block of their own, whose header stands just before them. */
function storeAndContents(memory: Memory, values: number, count: number): number[] {
  return values ? [values - 4, ...pointersIn(memory, values, count)] : []
}

function referents(memory: Memory, block: number): number[] {
  const word = (offset: number): number => memory.u32(block + offset)
  switch (tagOf(memory, block)) {
    case Tag.array:
      return storeAndContents(memory, word(ArrayObject.data), memory.u16(block + ArrayObject.length))
    case Tag.map:
    case Tag.prototype:
      return storeAndContents(memory, word(MapObject.data), 2 * memory.u16(block + MapObject.length))
    case Tag.buffer:
      return [word(BufferObject.attached)]
    case Tag.image:
      return [word(Image.buffer), word(Image.attached)]
    case Tag.boundFunction:
      return pointersIn(memory, block + BoundFunction.self, 2)
    case Tag.activation:
      return [word(Activation.closure), ...slotsOf(memory, block)]
    default:
      return []
  }
}
