// The rectangles that wait to be repainted, and the choice between painting them and sweeping the whole screen.
import { isMono, wireBytesPerMs } from "#board"
import { canvas } from "./canvas"
import { VIEW_HEIGHT, VIEW_WIDTH } from "./format"
import type { Layer } from "./layer"
import { view } from "./view"

// Costs are counted in pixels of a repainted rectangle, each about a microsecond on an RP2040.
/** What a rectangle costs besides its pixels. */
export const RECT_COST = isMono ? 600 : 1300
export const SWEEP_COST = isMono ? VIEW_WIDTH * VIEW_HEIGHT : sweepCost(0.58)
/** Over tiles of the usual size. */
export const USUAL_SWEEP_COST = isMono ? SWEEP_COST : sweepCost(0.42)

/**
 * On a slow wire a sweep takes as long as its bytes do.
 * @bake
 */
function sweepCost(eachPixel: number): number {
  return Math.floor(VIEW_WIDTH * VIEW_HEIGHT * Math.max(eachPixel, 2600 / wireBytesPerMs))
}

/** A rectangle is six 16-bit numbers: its corner in the view, its size, and its open columns from its left. */
const RECT_BYTES = 12
const MAX_RECTS = 32
const rects = Buffer.alloc(MAX_RECTS * RECT_BYTES)

export const damaged = {
  /** Whether a sweep is due, which makes the rectangles needless. */
  everything: false,
  count: 0,
  cost: 0,
  /** Of the rectangle last taken, the columns of the world in which no opaque layer hides the ground. */
  openLeft: 0,
  openRight: 0,
}

/**
 * Counts work towards the choice of a sweep.
 * @inline
 */
export function charge(cost: number): void {
  if ((damaged.cost += cost) > SWEEP_COST) damaged.everything = true
}

/** Asks for a rectangle of the world to be repainted. Its height is made even, which masks need to be fast. */
export function damage(left: number, top: number, width: number, height: number): void {
  enqueue(left, top, left + width, top + height + (height & 1), left, left + width)
}

/** Asks for a rectangle to be repainted both where it belongs and where the panel still shows it. */
export function damageShown(left: number, top: number, width: number, height: number): void {
  const { drift } = view
  damage(left, drift < 0 ? top + drift : top, width, height + Math.abs(drift))
}

/** Asks for part of a layer to be repainted. The rectangle is in the renderer's axes, from the layer's corner. */
export function damageLayer(layer: Layer, x: number, y: number, width: number, height: number): void {
  damage(layer.left + x, layer.top + y, width, height)
}

/** What is out of view is dropped. */
function enqueue(left: number, top: number, right: number, bottom: number, openLeft: number, openRight: number): void {
  if (left < view.left) left = view.left
  if (right > view.right) right = view.right
  if (top < view.top) top = view.top
  if (bottom > view.bottom) bottom = view.bottom
  if (right <= left || bottom <= top) return

  if (damaged.count === MAX_RECTS) damaged.everything = true
  else {
    const at = damaged.count++ * RECT_BYTES
    // The VM clamps the open columns to what 16 bits hold.
    rects.setAt(at, "i16", left - view.left)
    rects.setAt(at + 2, "i16", top - view.top)
    rects.setAt(at + 4, "i16", right - left)
    rects.setAt(at + 6, "i16", bottom - top)
    rects.setAt(at + 8, "i16", openLeft - left)
    rects.setAt(at + 10, "i16", openRight - left)
    charge(RECT_COST + (right - left) * (bottom - top))
  }
}

/**
 * Gives the canvas the place and size of the newest rectangle.
 * @inline
 */
export function takeDamage(): void {
  const at = --damaged.count * RECT_BYTES
  canvas.left = view.left + rects.getAt(at, "i16")
  canvas.top = view.top + rects.getAt(at + 2, "i16")
  canvas.width = rects.getAt(at + 4, "i16")
  canvas.height = rects.getAt(at + 6, "i16")
  damaged.openLeft = canvas.left + rects.getAt(at + 8, "i16")
  damaged.openRight = canvas.left + rects.getAt(at + 10, "i16")
}

/** @inline */
export function forgetDamage(): void {
  damaged.everything = false
  damaged.count = damaged.cost = 0
}

/** Asks for a layer to be repainted where it is now, and in the box where the panel still shows it. */
export function damageChange(layer: Layer, x: number, y: number, width: number, height: number): void {
  const { left, top, look } = layer
  const right = left + look.width
  const bottom = top + look.height
  const unionLeft = x < left ? x : left
  const unionRight = x + width > right ? x + width : right
  const unionTop = y < top ? y : top
  const unionBottom = y + height > bottom ? y + height : bottom
  const apart = look.width * look.height + width * height + RECT_COST

  if (width === 0 || right === left || (unionRight - unionLeft) * (unionBottom - unionTop) > apart) {
    damage(x, y, width, height)
    enqueue(left, top, right, bottom, left, look.opaque ? left : right)
  } else damage(unionLeft, unionTop, unionRight - unionLeft, unionBottom - unionTop)
}
