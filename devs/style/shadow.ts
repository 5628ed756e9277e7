import { breathe } from "#drivers/fibers"
import { imageView } from "#drivers/natives"
import { canvas, clearRect, overlay, stamp } from "../render/canvas"
import { MASK_SHIFT, maskColumnBytes, maskView, PIXEL_SHIFT, pixelView } from "../render/format"
import { Look } from "../render/look"
import { eachPatch, PATCH, patch, PATCH_BYTES, trimPatch } from "./patch"

const lifted = Buffer.alloc(PATCH_BYTES)
const liftedPixels = pixelView(PATCH, PATCH, lifted, 0)
// In these views a pixel is a column, whose rows are its bits 8 to 15 and then 0 to 7.
const liftedBits = imageView(PATCH * PATCH, 16, 1, lifted, 0)
const patchBits = imageView(PATCH * PATCH, 16, 1, patch.data, 0)

/** Fills the patch with the canvas at x, y, with each channel halved: a shift by one bit, less the bits that cross over. */
function liftHalved(x: number, y: number, columns: number): void {
  const pixels = columns * PATCH
  liftedPixels.drawImage(canvas.surface.image, -x, -y << PIXEL_SHIFT)
  patch.data.fillAt(0, PATCH_BYTES, 0)
  patchBits.drawTransparentImage(liftedBits, 0, -1)
  patchBits.drawTransparentImage(liftedBits, 0, 15)
  patchBits.fillRect(0, 7, pixels, 1, 0)
  patchBits.fillRect(0, 2, pixels, 1, 0)
  patchBits.fillRect(0, 12, pixels, 1, 0)
}

/** Halves the brightness of what lies behind a shape, on a colour display. */
export class ShadowLook extends Look {
  private readonly outside: Buffer | undefined

  constructor(
    width: number,
    height: number,
    private readonly shape: Buffer | undefined,
  ) {
    super(width, height, false)
    this.outside = shape && inverse(shape)
  }

  override paint(x: number, y: number): void {
    const { width, height, shape, outside } = this
    breathe()
    eachPatch(x, y, x + width, y + height, (left, top) => {
      const columns = Math.min(x + width - left, PATCH)
      const rows = Math.min(y + height - top, PATCH)
      liftHalved(left, top, columns)
      trimPatch(columns, rows)
      if (!shape || !outside) {
        clearRect(left, top, columns, rows)
        return overlay(patch.image, left, top << PIXEL_SHIFT)
      }
      const offset = (left - x) * maskColumnBytes(height)
      const rise = (y - top) << MASK_SHIFT
      patch.imprint(maskView(columns, height, outside, offset), 0, rise, 0)
      covered.fill(0)
      covered.drawTransparentImage(maskView(columns, height, shape, offset), 0, rise)
      stamp(patch.image, covered, left, top)
    })
  }
}

/** The part of the shape that lies in the patch. */
const covered = maskView(PATCH, PATCH, Buffer.alloc(PATCH * maskColumnBytes(PATCH)), 0)

function inverse(mask: Buffer): Buffer {
  const result = Buffer.alloc(mask.length)
  for (let at = 0; at < mask.length; at++) result[at] = 0xff ^ mask[at]
  return result
}
