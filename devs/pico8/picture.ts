// The VM cannot draw one 4-bit image onto another. But it can OR the same bytes as 1-bit images four times as tall.
import { type Image, imageView } from "#drivers/natives"

/** The bytes of a picture's column, which the VM pads to whole words. */
export function columnBytes(height: number): number {
  return ((height + 7) >> 3) * 4
}

/** Pixels of 16 colours, column by column. */
export class Picture {
  readonly colors: Image
  readonly bits: Image

  constructor(width: number, height: number, data: Buffer) {
    this.colors = imageView(width, height, 4, data, 0)
    this.bits = imageView(width, columnBytes(height) * 8, 1, data, 0)
  }

  /** Drawing on `bits` can spill into the padding under each column. Call this before `bits` is drawn elsewhere. */
  clearPadding(): void {
    this.bits.fillRect(0, this.colors.height * 4, this.bits.width, 32, 0)
  }
}

/** A picture with holes. It is 0 wherever `mask` is. */
export class Cutout extends Picture {
  readonly mask: Image

  constructor(width: number, height: number, data: Buffer, maskData: Buffer) {
    super(width, height, data)
    this.mask = imageView(width, height, 1, maskData, 0)
  }
}
