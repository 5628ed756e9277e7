// One refresh: follow the view, take up each change, and repaint by whichever strategy costs less.
import { isMono } from "#board"
import { breathe } from "#drivers/fibers"
import { idiv } from "#drivers/natives"
import { canvas } from "./canvas"
import { damage, damageChange, damaged, forgetDamage, RECT_COST, SWEEP_COST } from "./damage"
import { damageDriftedGround } from "./drift"
import { UPRIGHT, VIEW_HEIGHT, VIEW_WIDTH } from "./format"
import { updateGround } from "./ground"
import { changes, END, type Layer, LayerFlag, NO_SLOT } from "./layer"
import { NOTHING } from "./look"
import { paintAround, paintDamage } from "./rectangles"
import { GROUP_SIZE, layers, layersInColumns, layersInRows, lowestBit, moveMarks, REACH, toggleMarks } from "./stack"
import { fixedLayers, stage, tidyStage } from "./stage"
import { sweep } from "./sweep"
import { turnRingTo, view } from "./view"

/** This many sprites' rectangles cost about as much as a sweep. */
const MANY_CHANGES = idiv(SWEEP_COST, RECT_COST + 100)
const NEVER = -1

/**
 * A change of up to this size is painted as soon as it is taken up, which takes the fewest steps. Layers whose turn has
 * not come are then drawn as they were. It is `NEVER` where all changes must be known first.
 */
let eagerSize = NEVER
/** 1 if the layer in hand has another look, of the same size. */
let hasNewLook = 0

/** @brief */
export async function paintFrame(): Promise<void> {
  const moved = view.wantedLeft - view.left
  view.drift = view.wantedTop - view.top
  if (moved | view.drift) moveView(moved)
  tidyStage()
  updateGround(layers[stage.firstSlot])
  if (view.drift && !damaged.everything) damageDrift()

  eagerSize = view.drift || damaged.everything || changes.count > MANY_CHANGES ? NEVER : REACH
  changes.count = 0
  // The ring brings stale pixels in at the edge, so that is painted first: now, or as the newest damage.
  if (moved && eagerSize !== NEVER) {
    damageEdge(moved)
    await catchUp()
  }
  while (changes.first !== END) {
    const layer = changes.first
    changes.first = layer.nextChanged!
    layer.nextChanged = undefined
    if (!(layer.flags & (LayerFlag.Restyled | LayerFlag.Empty)) || restyle(layer)) await follow(layer)
  }
  if (moved && eagerSize === NEVER) damageEdge(moved)
  await catchUp()
  if (damaged.everything) await sweep()
  forgetDamage()
}

/**
 * Paints the rectangles that wait, unless a sweep has become cheaper.
 * @inline
 */
async function catchUp(): Promise<void> {
  if (damaged.everything) eagerSize = NEVER
  else if (damaged.end) await paintDamage()
}

/** Turns the panel's ring with the view, and carries the fixed layers along. */
function moveView(distance: number): void {
  view.left = view.wantedLeft
  view.top = view.wantedTop
  view.right = view.left + VIEW_WIDTH
  view.bottom = view.top + VIEW_HEIGHT
  for (const layer of fixedLayers) {
    layer.shiftX += distance
    layer.shiftY += view.drift
    if (!(layer.flags & LayerFlag.Empty)) layer.noteMove()
  }
  if (isMono || distance >= VIEW_WIDTH || distance <= -VIEW_WIDTH) damaged.everything = true
  else turnRingTo((view.firstLine + distance + VIEW_WIDTH) % VIEW_WIDTH)
}

function damageEdge(distance: number): void {
  damage(distance > 0 ? view.right - distance : view.left, view.top, Math.abs(distance), VIEW_HEIGHT)
}

/** @brief */
function damageDrift(): void {
  damageDriftedGround()
  if (damaged.everything) return
  const top = view.drift > 0 ? view.top - view.drift : view.top
  const height = VIEW_HEIGHT + Math.abs(view.drift)
  for (let slot = 0; slot < layers.length; slot += GROUP_SIZE) {
    const marks = layersInRows(slot, top, height) & layersInColumns(slot, view.left, VIEW_WIDTH)
    for (let rest = marks; rest !== 0; rest &= rest - 1) layers[slot + lowestBit(rest)]!.noteMove()
  }
}

/** Takes up a layer's new look. True if it has the same size as the last, and so is left for `follow`. */
function restyle(layer: Layer): boolean {
  const { flags, look: before } = layer
  if (!(flags & LayerFlag.Restyled) || layer.slot === NO_SLOT) return false
  layer.flags = flags & ~LayerFlag.Restyled
  const look = flags & LayerFlag.Hidden ? NOTHING : layer.restyle()
  if (look.width === before.width && look.height === before.height) {
    if (look === before || look.width === 0) return look.width !== 0
    layer.look = look
    hasNewLook = 1
    return true
  }

  // A new scene brings all its layers this way, with no transfer in between.
  breathe()
  const { left, top } = layer
  toggleMarks(layer)
  layer.look = look
  layer.left = leftOf(layer)
  layer.top = topOf(layer)
  layer.flags = look.width === 0 ? layer.flags | LayerFlag.Empty : layer.flags & ~LayerFlag.Empty
  toggleMarks(layer)
  if (!damaged.everything) damageChange(layer, left, top + view.drift, before.width, before.height)
  return false
}

/** @inline */
function leftOf(layer: Layer): number {
  return (Math.floor(UPRIGHT ? layer._x : layer._y) + layer.shiftX) | 0
}

/** @inline */
function topOf(layer: Layer): number {
  return (Math.floor(UPRIGHT ? layer._y : layer._x) + layer.shiftY) | 0
}

/** Takes up a layer's new position, and has it repainted. */
async function follow(layer: Layer): Promise<void> {
  const left = leftOf(layer)
  const top = topOf(layer)
  const x = layer.left
  let y = layer.top
  layer.left = left
  layer.top = top
  moveMarks(layer, x, y, left, top)
  y += view.drift
  if ((x ^ left) | (y ^ top) | hasNewLook) {
    hasNewLook = 0
    const { look } = layer
    coverBoth(x, y, left, top, look.width, look.height)
    if (isEager()) await paintAround(layer.slot, look, left, top)
    else if (!damaged.everything) {
      damageChange(layer, x, y, look.width, look.height)
      // A fixed layer rides the scroll, and is out of place until it is painted.
      if (layer.flags & LayerFlag.Fixed && eagerSize !== NEVER) await catchUp()
    }
  }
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

/** Whether the canvas is small enough and wholly in view. One sign bit stands for six tests. */
function isEager(): boolean {
  return (
    ((canvas.left - view.left) |
      (canvas.top - view.top) |
      (view.right - canvas.left - canvas.width) |
      (view.bottom - canvas.top - canvas.height) |
      (eagerSize - canvas.width) |
      (eagerSize - canvas.height)) >=
    0
  )
}
