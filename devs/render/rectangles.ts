// The first strategy: compose and send a rectangle for each change.
import { isMono } from "#board"
import { idiv } from "#drivers/natives"
import { drawBackground, drawSmallBackground } from "./background"
import { canvas, useWorkspace, WORKSPACE_BYTES } from "./canvas"
import { damaged, takeDamage } from "./damage"
import { columnBytes } from "./format"
import type { Layer } from "./layer"
import { draw, type Look } from "./look"
import { pasteCanvas } from "./mono-frame"
import { drawLayersFrom, drawMarked, GROUP_SIZE, isCrowded, layersNearSmallCanvas } from "./stack"
import { sendCanvas } from "./wire"

/** @inline */
async function showCanvas(): Promise<void> {
  if (isMono) pasteCanvas()
  else await sendCanvas()
}

/**
 * Paints the canvas's rectangle, which is in view and at most `REACH` pixels each way. It holds `layer`,
 * which has this look at left, top. That is most often the only one there, and then no search is needed.
 * @inline
 */
export async function paintAround(layer: Layer, look: Look, left: number, top: number): Promise<void> {
  useWorkspace()
  drawSmallBackground()
  const near = layersNearSmallCanvas()
  if (near === 1 << layer.slot && !isCrowded) draw(look, left - canvas.left, top - canvas.top)
  else drawNear(near)
  await showCanvas()
}

/**
 * Draws these layers of the first group, and then the other groups.
 * @inline
 */
export function drawNear(near: number): void {
  drawMarked(0, near)
  if (isCrowded) drawLayersFrom(GROUP_SIZE)
}

/**
 * Paints the rectangles that wait, the newest first.
 * @brief
 */
export async function paintDamage(): Promise<void> {
  while (damaged.count) {
    takeDamage()
    await paintInSlices(damaged.openLeft, damaged.openRight)
  }
}

/**
 * Paints the canvas's rectangle, which is in view, in as many slices as the workspace needs. The ground is drawn between
 * two columns of the world.
 * @brief
 */
export async function paintInSlices(openLeft: number, openRight: number): Promise<void> {
  const right = canvas.left + canvas.width
  const widest = idiv(WORKSPACE_BYTES, columnBytes(canvas.height))
  do {
    canvas.width = right - canvas.left < widest ? right - canvas.left : widest
    useWorkspace()
    const first = openLeft > canvas.left ? openLeft - canvas.left : 0
    const end = openRight - canvas.left < canvas.width ? openRight - canvas.left : canvas.width
    if (first < end) drawBackground(first, end)
    drawLayersFrom(0)
    await showCanvas()
  } while ((canvas.left += widest) < right)
}
