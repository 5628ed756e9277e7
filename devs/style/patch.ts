// A small square of pixels to work in, for effects that the canvas cannot take directly.
import { canvas, clearRect, overlay, useSurface } from "../render/canvas"
import { columnBytes, PIXEL_SHIFT } from "../render/format"
import { draw, type Look } from "../render/look"
import { Surface } from "../render/surface"

/** A multiple of the dither's 4, which holds a band of 16 wherever that grid lies. */
export const PATCH = 20
export const PATCH_BYTES = PATCH * columnBytes(PATCH)

export function newPatch(): Surface {
  return new Surface(Buffer.alloc(PATCH_BYTES), 0).resize(PATCH, PATCH)
}

export const patch = newPatch()

/**
 * Calls `visit` with the corner of each patch that the canvas needs to cover a box, on a grid from the box's corner.
 * @inline
 */
export function eachPatch(
  left: number,
  top: number,
  right: number,
  bottom: number,
  visit: (x: number, y: number) => void,
): void {
  const endX = Math.min(right, canvas.width)
  const endY = Math.min(bottom, canvas.height)
  for (let x = left < 0 ? left % PATCH : left; x < endX; x += PATCH)
    for (let y = top < 0 ? top % PATCH : top; y < endY; y += PATCH) visit(x, y)
}

/** Copies the canvas at x, y into the patch. */
export function lift(x: number, y: number): void {
  patch.data.fillAt(0, PATCH_BYTES, 0)
  patch.overlay(canvas.surface.image, -x, -y << PIXEL_SHIFT)
}

export function drawOnPatch(look: Look, x: number, y: number): void {
  const { surface, holder } = canvas
  useSurface(patch)
  draw(look, x, y)
  useSurface(surface)
  canvas.holder = holder
}

/** Blackens the patch outside a corner of this size. */
export function trimPatch(width: number, height: number): void {
  if (width < PATCH) patch.image.fillRect(width, 0, PATCH, PATCH << PIXEL_SHIFT, 0)
  if (height < PATCH) patch.image.fillRect(0, height << PIXEL_SHIFT, PATCH, PATCH << PIXEL_SHIFT, 0)
}

/** Draws the part of a look that lies in a box of the canvas. */
export function drawClipped(
  look: Look,
  x: number,
  y: number,
  left: number,
  top: number,
  right: number,
  bottom: number,
): void {
  eachPatch(left, top, right, bottom, (patchX, patchY) => {
    lift(patchX, patchY)
    drawOnPatch(look, x - patchX, y - patchY)
    trimPatch(right - patchX, bottom - patchY)
    clearRect(patchX, patchY, Math.min(right - patchX, PATCH), Math.min(bottom - patchY, PATCH))
    overlay(patch.image, patchX, patchY << PIXEL_SHIFT)
  })
}
