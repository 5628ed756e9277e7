// The first strategy: compose and send a rectangle for each change.
import { isMono } from "#board"
import { idiv } from "#drivers/natives"
import { drawBackground, drawSmallBackground } from "./background"
import { canvas, useWorkspace, WORKSPACE_BYTES } from "./canvas"
import { damaged, takeDamage } from "./damage"
import { columnBytes } from "./format"
import { draw, type Look } from "./look"
import { pasteCanvas } from "./mono-frame"
import { drawLayersFrom, drawMarked, GROUP_SIZE, layersNearSmallCanvas, REACH, stack } from "./stack"
import { sendCanvas } from "./wire"

/** @inline */
async function showCanvas(): Promise<void> {
  if (isMono) pasteCanvas()
  else await sendCanvas()
}

/**
 * Paints the canvas's rectangle, which is in view and at most `REACH` pixels each way. It holds the layer in `slot`,
 * which has this look at left, top. That is most often the only one there, and then no search is needed.
 * @inline
 */
export async function paintAround(slot: number, look: Look, left: number, top: number): Promise<void> {
  useWorkspace()
  drawSmallBackground(canvas.width * columnBytes(canvas.height))
  const near = layersNearSmallCanvas()
  if (near === 1 << slot && !stack.isCrowded) draw(look, left - canvas.left, top - canvas.top)
  else drawNear(near)
  await showCanvas()
}

/** @inline */
function drawNear(near: number): void {
  if (near) drawMarked(0, near)
  if (stack.isCrowded) drawLayersFrom(GROUP_SIZE)
}

/**
 * Paints the rectangles that wait, the newest first.
 * @brief
 */
export async function paintDamage(): Promise<void> {
  while (damaged.end) {
    takeDamage()
    if (canvas.width <= REACH && canvas.height <= REACH && !damaged.isCovered) {
      useWorkspace()
      drawSmallBackground(canvas.width * columnBytes(canvas.height))
      drawNear(layersNearSmallCanvas())
      await showCanvas()
    } else await paintInSlices(damaged.isCovered)
  }
}

/**
 * Paints the canvas's rectangle, which is in view, in as many slices as the workspace needs.
 * @brief
 */
export async function paintInSlices(isCovered: boolean): Promise<void> {
  const right = canvas.left + canvas.width
  const widest = idiv(WORKSPACE_BYTES, columnBytes(canvas.height))
  for (; canvas.left < right; canvas.left += widest) {
    canvas.width = right - canvas.left < widest ? right - canvas.left : widest
    useWorkspace()
    if (!isCovered) drawBackground()
    drawLayersFrom(0)
    await showCanvas()
  }
}
