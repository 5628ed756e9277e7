// Takes up the layers' changes, one layer at a time. Layers whose turn has not come are drawn as the panel shows them,
// so a small change can be painted the moment that it is taken up.
import { breathe } from "#drivers/fibers"
import { canvas } from "./canvas"
import { damageChange, damaged } from "./damage"
import { UPRIGHT } from "./format"
import { changes, END, type Layer, LayerFlag, NO_SLOT } from "./layer"
import { NOTHING } from "./look"
import { paintAround, paintDamage } from "./rectangles"
import { markLayer, moveColumnMarks, moveRowMarks, REACH } from "./stack"
import { view } from "./view"

/** The layer that was last given another look of the same size, which needs painting even if it has not moved. */
let redressed: Layer | undefined

/**
 * Paints each change as a rectangle, unless a sweep turns out cheaper: then the rest stay on the list.
 * @brief
 */
export async function paintChanges(): Promise<void> {
  redressed = undefined
  while (changes.first !== END) {
    const layer = takeChange()
    if (layer.flags & (LayerFlag.Restyled | LayerFlag.Empty) && !restyle(layer)) continue
    const x = layer.left
    const y = layer.top
    const left = leftOf(layer)
    const top = topOf(layer)
    if (x === left && y === top && layer !== redressed) continue
    place(layer, x, y, left, top)

    const { look } = layer
    coverBoth(x, y, left, top, look.width, look.height)
    if (isSmallAndInView()) await paintAround(layer, look, left, top)
    else if (touchesView()) {
      damageChange(layer, x, y, look.width, look.height)
      if (damaged.everything) return
      await paintDamage()
    }
  }
}

/**
 * Takes up the changes without painting, ahead of a sweep.
 * @brief
 */
export function settleChanges(): void {
  while (changes.first !== END) {
    const layer = takeChange()
    if (!(layer.flags & (LayerFlag.Restyled | LayerFlag.Empty)) || restyle(layer))
      place(layer, layer.left, layer.top, leftOf(layer), topOf(layer))
  }
}

/** @inline */
function takeChange(): Layer {
  const layer = changes.first
  changes.first = layer.nextChanged!
  layer.nextChanged = undefined
  return layer
}

/**
 * Takes up a layer's new look. True if it has the same size as the last, and the layer has yet to be placed.
 * @inline
 */
function restyle(layer: Layer): boolean {
  const { flags, look: before } = layer
  if (!(flags & LayerFlag.Restyled) || layer.slot === NO_SLOT) return false
  layer.flags = flags & ~LayerFlag.Restyled
  const look = flags & LayerFlag.Hidden ? NOTHING : layer.restyle()
  layer.look = look
  if (look.width !== before.width || look.height !== before.height) resize(layer, before.width, before.height)
  else if (look !== NOTHING) {
    if (look !== before) redressed = layer
    return true
  }
  return false
}

/** Places a layer whose look has another size than the one given. */
function resize(layer: Layer, width: number, height: number): void {
  // A new scene brings all its layers this way, with no transfer in between.
  breathe()
  const { left, top } = layer
  layer.left = leftOf(layer)
  layer.top = topOf(layer)
  layer.flags = layer.look === NOTHING ? layer.flags | LayerFlag.Empty : layer.flags & ~LayerFlag.Empty
  markLayer(layer)
  if (!damaged.everything) damageChange(layer, left, top, width, height)
}

/** @inline */
function leftOf(layer: Layer): number {
  return (Math.floor(UPRIGHT ? layer._x : layer._y) + layer.shiftX) | 0
}

/** @inline */
function topOf(layer: Layer): number {
  return (Math.floor(UPRIGHT ? layer._y : layer._x) + layer.shiftY) | 0
}

/** @inline */
function place(layer: Layer, x: number, y: number, left: number, top: number): void {
  layer.left = left
  layer.top = top
  moveColumnMarks(layer, x, left)
  moveRowMarks(layer, y, top)
}

/** Lays the canvas over a box in two places. Its height is made even, which masks need to be fast. */
function coverBoth(x1: number, y1: number, x2: number, y2: number, width: number, height: number): void {
  if (x1 < x2) {
    canvas.left = x1
    canvas.width = width + x2 - x1
  } else {
    canvas.left = x2
    canvas.width = width + x1 - x2
  }
  if (y1 < y2) {
    canvas.top = y1
    canvas.height = (height + y2 - y1 + 1) & ~1
  } else {
    canvas.top = y2
    canvas.height = (height + y1 - y2 + 1) & ~1
  }
}

/** If the canvas is small but sticks out of the view, it is slid in. One sign bit stands for four tests. */
function isSmallAndInView(): boolean {
  if ((canvas.width | canvas.height) >= REACH) return false
  const margins =
    (canvas.left - view.left) |
    (canvas.top - view.top) |
    (view.right - canvas.left - canvas.width) |
    (view.bottom - canvas.top - canvas.height)
  return margins >= 0 || slideIntoView()
}

function slideIntoView(): boolean {
  if (!touchesView()) return false
  if (canvas.left < view.left) canvas.left = view.left
  else if (canvas.left + canvas.width > view.right) canvas.left = view.right - canvas.width
  if (canvas.top < view.top) canvas.top = view.top
  else if (canvas.top + canvas.height > view.bottom) canvas.top = view.bottom - canvas.height
  return true
}

/** @inline */
function touchesView(): boolean {
  const { left, top } = canvas
  return left < view.right && left + canvas.width > view.left && top < view.bottom && top + canvas.height > view.top
}
