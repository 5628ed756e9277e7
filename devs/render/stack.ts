// The scene's layers in order, and an index that names the ones near a rectangle without a look at the others.
//
// The world is cut into bands 16 pixels wide, both ways, which repeat every 64. Each band has a bit for every layer
// that reaches it, in groups of 32. A column's bits ANDed with a row's name the layers that may be where they cross.
import { canvas } from "./canvas"
import type { Layer } from "./layer"
import { draw } from "./look"

const BAND_SHIFT = 4
const BANDS = 64
const GROUP_SHIFT = 5
export const GROUP_SIZE = 1 << GROUP_SHIFT
/** A layer marks at least two bands, so a look at both ends of a span this long cannot miss one. */
export const REACH = 32

/** By slot. A layer that was removed leaves a hole. */
export const layers: (Layer | undefined)[] = []
const columns: number[] = []
const rows: number[] = []

export const stack = {
  /** Whether there is more than one group. */
  isCrowded: false,
}

/** Empties the index, and sizes it for the slots in use. */
export function resetIndex(): void {
  columns.length = rows.length = 0
  growIndex()
}

/** @brief */
export function growIndex(): void {
  const size = ((Math.max(layers.length - 1, 0) >> GROUP_SHIFT) + 1) * BANDS
  stack.isCrowded = size > BANDS
  for (let band = columns.length; band < size; band++) columns[band] = rows[band] = 0
}

/**
 * @brief
 * @inline
 */
function toggle(bands: number[], slot: number, first: number, end: number): void {
  const group = (slot >> GROUP_SHIFT) * BANDS
  for (let band = first; band < end; band++) bands[group + (band & (BANDS - 1))] ^= 1 << slot
}

/** The bands that a layer of this size marks, wherever in the first one it starts. */
function bandCount(size: number): number {
  return size > (BANDS - 2) << BAND_SHIFT ? BANDS : ((size + 15) >> BAND_SHIFT) + 1
}

/** Puts the layer's box into the index, or takes it out again. */
export function toggleMarks(layer: Layer): void {
  const { slot, look } = layer
  if (look.width === 0) return
  const column = layer.left >> BAND_SHIFT
  const row = layer.top >> BAND_SHIFT
  toggle(columns, slot, column, column + bandCount(look.width))
  toggle(rows, slot, row, row + bandCount(look.height))
}

/** Only the bands at the two ends of a step change. After a long jump, the old ones and the new ones do. */
function slideMarks(bands: number[], slot: number, from: number, to: number, size: number): void {
  const count = bandCount(size)
  const first = from < to ? from : to
  const last = from + to - first
  const changed = last - first < count ? last - first : count
  toggle(bands, slot, first, first + changed)
  toggle(bands, slot, last + count - changed, last + count)
}

/**
 * Follows a layer that has moved from x, y to left, top.
 * @inline
 */
export function moveMarks(layer: Layer, x: number, y: number, left: number, top: number): void {
  if ((x ^ left) >> BAND_SHIFT) slideMarks(columns, layer.slot, x >> BAND_SHIFT, left >> BAND_SHIFT, layer.look.width)
  if ((y ^ top) >> BAND_SHIFT) slideMarks(rows, layer.slot, y >> BAND_SHIFT, top >> BAND_SHIFT, layer.look.height)
}

function bandAt(position: number): number {
  return (position >> BAND_SHIFT) & (BANDS - 1)
}

/**
 * The first group's layers that may touch the canvas, which is at most `REACH` pixels each way.
 * @inline
 */
export function layersNearSmallCanvas(): number {
  return (
    (columns[bandAt(canvas.left)] | columns[bandAt(canvas.left + canvas.width)]) &
    (rows[bandAt(canvas.top)] | rows[bandAt(canvas.top + canvas.height)])
  )
}

/**
 * @brief
 * @inline
 */
function marksAlong(bands: number[], group: number, start: number, length: number): number {
  const last = start + length - 1
  let marks = bands[group + bandAt(last)]
  for (let at = start; at < last; at += REACH) marks |= bands[group + bandAt(at)]
  return marks
}

/** The layers that may reach these columns of the world, among the group that starts at `firstSlot`. */
export function layersInColumns(firstSlot: number, left: number, width: number): number {
  return marksAlong(columns, firstSlot * (BANDS / GROUP_SIZE), left, width)
}

export function layersInRows(firstSlot: number, top: number, height: number): number {
  return marksAlong(rows, firstSlot * (BANDS / GROUP_SIZE), top, height)
}

const DE_BRUIJN = 0x077cb531

/** @bake */
function bitPositions(): Buffer {
  const table = Buffer.alloc(32)
  for (let position = 0; position < 32; position++) table[(DE_BRUIJN << position) >>> 27] = position
  return table
}

const BIT_POSITIONS = bitPositions()

/**
 * The position of the lowest set bit. The VM has no instruction for it.
 * @inline
 */
export function lowestBit(marks: number): number {
  return BIT_POSITIONS[Math.imul(marks & -marks, DE_BRUIJN) >>> 27]
}

/**
 * Draws these layers of one group onto the canvas, from back to front.
 * @brief
 */
export function drawMarked(firstSlot: number, marks: number): void {
  for (; marks !== 0; marks &= marks - 1) {
    const layer = layers[firstSlot + lowestBit(marks)]!
    const { look } = layer
    const x = layer.left - canvas.left
    const y = layer.top - canvas.top
    if (((x - canvas.width) & (y - canvas.height) & (-x - look.width) & (-y - look.height)) < 0) draw(look, x, y)
  }
}

/** A wider canvas meets most of the columns' layers anyway. */
const WIDE = 4 * REACH

/**
 * Draws every layer from `firstSlot`, the start of a group, onto the canvas.
 * @brief
 */
export function drawLayersFrom(firstSlot: number): void {
  for (let slot = firstSlot; slot < layers.length; slot += GROUP_SIZE) {
    let marks = layersInRows(slot, canvas.top, canvas.height)
    if (marks !== 0 && canvas.width <= WIDE) marks &= layersInColumns(slot, canvas.left, canvas.width)
    if (marks !== 0) drawMarked(slot, marks)
  }
}
