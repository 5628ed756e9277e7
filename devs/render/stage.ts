// Layers come and go here, at any time. The display follows at the next refresh.
import { damageShown, damaged } from "./damage"
import { outwaitRefresh } from "./guard"
import { type Layer, LayerFlag, NO_SLOT } from "./layer"
import { NOTHING } from "./look"
import { fitIndex, GROUP_SIZE, isCrowded, layers, markLayer, unmarkSlot } from "./stack"

/** Closing holes means a new index, so it waits until it is worth that. */
const HOLES_WORTH_CLOSING = 8
const MAX_VACATED = GROUP_SIZE * 4

export const fixedLayers: Layer[] = []
/** The boxes of removed layers: left, top, width and height. */
const vacated: number[] = []

export const stage = {
  /** The slot of the bottom layer. */
  firstSlot: 0,
  holes: 0,
  isInvalid: true,
  /** Whether `tidyStage` has anything to do. */
  isUntidy: true,
}

export function addLayer(layer: Layer, fixed: boolean): void {
  removeLayer(layer)
  layer.slot = layers.length
  layers.push(layer)
  if (layer.slot % GROUP_SIZE === 0) fitIndex()
  if (fixed) {
    layer.flags |= LayerFlag.Fixed
    fixedLayers.push(layer)
  }
  layer.anchorAt(0, 0)
  layer.noteRestyle()
}

export function removeLayer(layer: Layer): void {
  outwaitRefresh()
  if (layer.slot === NO_SLOT) return
  const { look } = layer
  unmarkSlot(layer.slot)
  if (vacated.length >= MAX_VACATED) stage.isInvalid = true
  else if (look.width !== 0) vacated.push(layer.left, layer.top, look.width, look.height)
  if (layer.flags & LayerFlag.Fixed) fixedLayers.splice(fixedLayers.indexOf(layer), 1)
  layers[layer.slot] = undefined
  stage.holes++
  stage.isUntidy = true
  layer.slot = NO_SLOT
  layer.look = NOTHING
  layer.flags = (layer.flags & ~LayerFlag.Fixed) | LayerFlag.Empty
}

/**
 * Asks for what removed layers have left behind to be repainted.
 * @rare
 */
export function tidyStage(): void {
  if (stage.isInvalid) damaged.everything = true
  stage.isInvalid = stage.isUntidy = false
  for (let at = 0; at < vacated.length; at += 4)
    damageShown(vacated[at], vacated[at + 1], vacated[at + 2], vacated[at + 3])
  vacated.length = 0
  if (isCrowded && stage.holes >= HOLES_WORTH_CLOSING) closeHoles()
  while (stage.firstSlot < layers.length && !layers[stage.firstSlot]) stage.firstSlot++
}

function closeHoles(): void {
  let count = 0
  for (const layer of layers)
    if (layer) {
      unmarkSlot(layer.slot)
      layer.slot = count
      markLayer(layer)
      layers[count++] = layer
    }
  layers.length = count
  stage.holes = stage.firstSlot = 0
  fitIndex()
}
