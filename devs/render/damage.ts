// The rectangles that wait to be repainted, and the choice between painting them and sweeping the whole screen.
import { isMono, wireBytesPerMs } from "#board"
import { canvas } from "./canvas"
import { VIEW_HEIGHT, VIEW_WIDTH } from "./format"
import type { Layer } from "./layer"
import { view } from "./view"

// Costs are counted in pixels of a repainted rectangle, each about a microsecond on an RP2040.
/** What a rectangle costs besides its pixels. */
export const RECT_COST = isMono ? 600 : 900
/** On a slow wire a sweep takes as long as its bytes do. */
export const SWEEP_COST = isMono
  ? VIEW_WIDTH * VIEW_HEIGHT
  : Math.floor(VIEW_WIDTH * VIEW_HEIGHT * Math.max(0.42, 2200 / wireBytesPerMs))

const FIELDS = 5
const rects: number[] = []

export const damaged = {
  /** Whether a sweep is due, which makes the rectangles needless. */
  everything: false,
  /** The end of the list in `rects`. */
  end: 0,
  cost: 0,
  /** Whether the rectangle last taken lies wholly under an opaque layer. */
  isCovered: false,
}

/**
 * Asks for a rectangle of the world to be repainted. Its height is made even, which masks need to be fast.
 * @inline
 */
export function damage(left: number, top: number, width: number, height: number): void {
  enqueue(left, top, left + width, top + height + (height & 1), false)
}

/** Asks for a rectangle to be repainted both where it belongs and where the panel still shows it. */
export function damageShown(left: number, top: number, width: number, height: number): void {
  const { drift } = view
  damage(left, drift < 0 ? top + drift : top, width, height + Math.abs(drift))
}

/** Asks for part of a layer to be repainted. The rectangle is in the renderer's axes, from the layer's corner. */
export function damageLayer(layer: Layer, x: number, y: number, width: number, height: number): void {
  damageShown(layer.left + x, layer.top + y, width, height)
}

/** What is out of view is dropped. Behind the layers of a covered rectangle nothing need be drawn. */
export function enqueue(left: number, top: number, right: number, bottom: number, isCovered: boolean): void {
  if (left < view.left) left = view.left
  if (right > view.right) right = view.right
  if (top < view.top) top = view.top
  if (bottom > view.bottom) bottom = view.bottom
  if (right <= left || bottom <= top || damaged.everything) return

  damaged.cost += RECT_COST + (((right - left) * (bottom - top)) >> (isCovered ? 1 : 0))
  if (damaged.cost > SWEEP_COST) damaged.everything = true
  else {
    const at = damaged.end
    rects[at] = left
    rects[at + 1] = top
    rects[at + 2] = right - left
    rects[at + 3] = bottom - top
    rects[at + 4] = isCovered ? 1 : 0
    damaged.end = at + FIELDS
  }
}

/**
 * Gives the canvas the place and size of the newest rectangle.
 * @inline
 */
export function takeDamage(): void {
  const at = (damaged.end -= FIELDS)
  canvas.left = rects[at]
  canvas.top = rects[at + 1]
  canvas.width = rects[at + 2]
  canvas.height = rects[at + 3]
  damaged.isCovered = rects[at + 4] !== 0
}

export function forgetDamage(): void {
  damaged.everything = false
  damaged.end = 0
  damaged.cost = 0
}

/** A smaller opaque layer is not worth the further rectangles that spare what is behind it. */
const WORTH_COVERING = RECT_COST

/** Asks for a layer to be repainted where it is now, and in the box where the panel still shows it. */
export function damageChange(layer: Layer, x: number, y: number, width: number, height: number): void {
  const { left, top, look } = layer
  const right = left + look.width
  const bottom = top + look.height
  const area = look.width * look.height

  if (look.opaque && area > WORTH_COVERING) {
    if (x >= right || y >= bottom || x + width <= left || y + height <= top) damage(x, y, width, height)
    else {
      if (x < left) damage(x, y, left - x, height)
      if (x + width > right) damage(right, y, x + width - right, height)
      if (y < top) damage(x, y, width, top - y)
      if (y + height > bottom) damage(x, bottom, width, y + height - bottom)
    }
    enqueue(left, top, right, bottom, true)
    return
  }
  const unionLeft = x < left ? x : left
  const unionTop = y < top ? y : top
  const unionWidth = (x + width > right ? x + width : right) - unionLeft
  const unionHeight = (y + height > bottom ? y + height : bottom) - unionTop
  if (width !== 0 && area !== 0 && unionWidth * unionHeight < area + width * height + RECT_COST)
    damage(unionLeft, unionTop, unionWidth, unionHeight)
  else {
    damage(x, y, width, height)
    damage(left, top, look.width, look.height)
  }
}
