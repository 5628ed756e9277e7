import { Bitmap, emptyBitmap } from "./bitmap"
import type { Color } from "./color"
import { Fill, solidCel } from "./render/pack"

/** Bitmaps made in code. */
export const shapes = {
  /** @bake */
  rect(width: number, height: number, color: Color): Bitmap {
    const bitmap = emptyBitmap(width, height)
    bitmap.addFrame(solidCel(width, height, color))
    return bitmap
  },

  /** @bake */
  circle(diameter: number, color: Color): Bitmap {
    const radius = (diameter - 1) / 2
    const reach = (radius + 0.4) * (radius + 0.4)
    return Bitmap.fromPixels(diameter, diameter, (x, y) =>
      (x - radius) * (x - radius) + (y - radius) * (y - radius) <= reach ? color : undefined,
    )
  },

  /**
   * `#`, `X` and `1` are drawn; the longest row sets the width.
   * @bake
   */
  fromMask(rows: string[], color: Color): Bitmap {
    return Bitmap.fromRows(rows, { "#": color, X: color, "1": color })
  },

  /**
   * Frame 0 is transparent and frame i is filled with colors[i - 1].
   * @bake
   */
  tilesetColors(width: number, height: number, colors: Color[]): Bitmap {
    const bitmap = emptyBitmap(width, height)
    bitmap.addFrame({ fill: Fill.Blank })
    for (const color of colors) bitmap.addFrame(solidCel(width, height, color))
    return bitmap
  },
}
