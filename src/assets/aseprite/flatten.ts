// Draws the layers of each frame into one picture.
import { count, damaged, inflate, refuse } from "../fault"
import { flippedIndex, MOST_PIXELS, paint, type Picture, pixelOf } from "../picture"
import type { Cel, Document, Frame, Layer, Tileset } from "./parse"

/** One channel of the layer over one of what is behind, all from 0 to 1. */
type Blend = (back: number, front: number) => number

const screen: Blend = (back, front) => back + front - back * front
const hardLight: Blend = (back, front) => (front < 0.5 ? back * 2 * front : screen(back, 2 * front - 1))

/** By Aseprite's number. */
const BLENDS: Partial<Record<number, Blend>> = {
  0: (_, front) => front,
  1: (back, front) => back * front,
  2: screen,
  3: (back, front) => hardLight(front, back),
  4: Math.min,
  5: Math.max,
  8: hardLight,
  10: (back, front) => Math.abs(back - front),
  11: (back, front) => back + front - 2 * back * front,
  16: (back, front) => Math.min(1, back + front),
  17: (back, front) => Math.max(0, back - front),
}

/** A cel's pixels, in the document's colour mode. */
interface Image {
  width: number
  height: number
  /** Where in `data` a pixel is, counted in pixels, or -1 if there is none. */
  indexAt(x: number, y: number): number
  data: Buffer
}

/** With `only`, just the layers or groups of that name are drawn, even if they are hidden. */
export function flatten(document: Document, only?: string): Picture[] {
  const { layers, frames } = document
  if (only !== undefined && !layers.some(({ name }) => name === only))
    refuse(
      `It has no layer ${JSON.stringify(only)}, only ${layers.map(({ name }) => JSON.stringify(name)).join(", ")}.`,
    )
  const isShown = (layer?: Layer): boolean =>
    layer
      ? !layer.isReference && (layer.name === only || (layer.isVisible && isShown(layer.parent)))
      : only === undefined
  const shown = layers.map(isShown)
  const painter = new Painter(document)
  return frames.map(frame => {
    const cels = [...frame.cels].filter(([layer]) => shown[layer])
    cels.sort(([a, celA], [b, celB]) => a + celA.zIndex - (b + celB.zIndex) || celA.zIndex - celB.zIndex)
    return painter.picture(frame, cels)
  })
}

class Painter {
  private readonly inflated = new Map<Buffer, Buffer>()
  private pixelsLeft = 2 * MOST_PIXELS

  constructor(private readonly document: Document) {}

  picture(frame: Frame, cels: [layer: number, cel: Cel][]): Picture {
    const { width, height, layers } = this.document
    const canvas = new Float32Array(width * height * 4)
    for (const [layer, cel] of cels) this.draw(canvas, frame, layers[layer], cel)
    const byte = (at: number): number => Math.round(canvas[at] * 0xff)
    return paint(width, height, (x, y) => {
      const at = (y * width + x) * 4
      return pixelOf(byte(at), byte(at + 1), byte(at + 2), byte(at + 3))
    })
  }

  private draw(canvas: Float32Array, frame: Frame, layer: Layer, cel: Cel): void {
    const { width, height } = this.document
    let { opacity } = cel
    for (let outer: Layer | undefined = layer; outer; outer = outer.parent) {
      if (!BLENDS[outer.blendMode] || (outer !== layer && outer.blendMode !== 0))
        refuse(`The blend mode of ${JSON.stringify(outer.name)} is not supported. Merge it down, or hide it.`)
      opacity *= outer.opacity
    }
    const blend = BLENDS[layer.blendMode]!
    const image = cel.tileMasks ? this.tiledImage(cel, layer) : this.plainImage(cel)
    this.spend(Math.min(width, image.width) * Math.min(height, image.height))

    for (let y = Math.max(0, cel.y); y < Math.min(height, cel.y + image.height); y++)
      for (let x = Math.max(0, cel.x); x < Math.min(width, cel.x + image.width); x++) {
        const color = this.colorAt(image.data, image.indexAt(x - cel.x, y - cel.y), frame, layer)
        const alpha = color ? (color[3] / 0xff) * opacity : 0
        if (!color || alpha === 0) continue
        const at = (y * width + x) * 4
        const behind = canvas[at + 3]
        const total = (canvas[at + 3] = alpha + behind * (1 - alpha))
        // Over what is partly clear, Aseprite gives the blend this share, and plain painting the rest.
        const share = behind + (1 - behind) * behind * alpha
        for (let i = 0; i < 3; i++) {
          const [back, front] = [canvas[at + i], color[i] / 0xff]
          canvas[at + i] = back + (front + (blend(back, front) - front) * share - back) * (alpha / total)
        }
      }
  }

  private colorAt(data: Buffer, index: number, { palette }: Frame, layer: Layer): ArrayLike<number> | undefined {
    const { pixelBytes, transparentIndex } = this.document
    const at = index * pixelBytes
    const first = data[at]
    if (index < 0) return undefined
    if (pixelBytes === 4) return [first, data[at + 1], data[at + 2], data[at + 3]]
    if (pixelBytes === 2) return [first, first, first, data[at + 1]]
    return first === transparentIndex && !layer.isBackground ? undefined : palette[first]
  }

  private plainImage({ width, height, data, isCompressed }: Cel): Image {
    const { pixelBytes } = this.document
    if (!isCompressed && data.length < width * height * pixelBytes) damaged("a cel is cut short")
    return {
      width,
      height,
      data: isCompressed ? this.unpack(data, width * height, pixelBytes) : data,
      indexAt: (x, y) => y * width + x,
    }
  }

  private tiledImage(cel: Cel, layer: Layer): Image {
    const tileset: Tileset = this.document.tilesets.get(layer.tileset!) ?? damaged("a tilemap has no tileset")
    const { width, height } = tileset
    const data = tileset.data ?? refuse(`The tiles of ${JSON.stringify(layer.name)} are in another file.`)
    const masks = cel.tileMasks!
    const cells = this.unpack(cel.data, cel.width * cel.height, 4)
    return {
      width: cel.width * width,
      height: cel.height * height,
      data: this.unpack(data, tileset.count * width * height, this.document.pixelBytes),
      indexAt(x, y) {
        const cell = cells.readUInt32LE((Math.floor(y / height) * cel.width + Math.floor(x / width)) * 4)
        const id = (cell & masks.id) >>> 0
        const flips = {
          flipX: !!(cell & masks.flipX),
          flipY: !!(cell & masks.flipY),
          transpose: !!(cell & masks.transpose),
        }
        if (flips.transpose && width !== height) refuse("It turns a tile that is not square.")
        return id < tileset.count ? id * width * height + flippedIndex(x % width, y % height, width, height, flips) : -1
      },
    }
  }

  /** Linked cels and tilesets are drawn many times, and unpacked once. */
  private unpack(data: Buffer, pixels: number, pixelBytes: number): Buffer {
    if (!this.inflated.has(data)) {
      this.spend(pixels)
      this.inflated.set(data, inflate(data, pixels * pixelBytes, "a cel"))
    }
    return this.inflated.get(data)!
  }

  private spend(pixels: number): void {
    this.pixelsLeft -= pixels
    if (this.pixelsLeft < 0) refuse(`Its layers have more than ${count(MOST_PIXELS)} pixels in all.`)
  }
}
