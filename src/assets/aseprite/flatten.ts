// Draws the layers of each frame into one picture.
import { count, damaged, inflate, refuse } from "../fault"
import { CLEAR, flippedIndex, MOST_PIXELS, paint, type Picture, pixelOf } from "../picture"
import { type Blend, BLENDS, layOver } from "./blend"
import type { Cel, Document, Frame, Layer, Tileset } from "./parse"

/** Red, green, blue and alpha, row by row. */
type Canvas = Uint8ClampedArray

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
  const painter = new Painter(document, new Set(layers.filter(isShown)))
  return frames.map(frame => painter.picture(frame))
}

/** From back to front. A z-index moves a cel past so many layers, but never behind the background. */
function inDrawingOrder(layers: Layer[], { cels }: Frame): Layer[] {
  return layers
    .map((layer, index) => ({ layer, index, z: cels.get(layer)?.zIndex ?? 0 }))
    .sort((a, b) => +b.layer.isBackground - +a.layer.isBackground || a.index + a.z - (b.index + b.z) || a.z - b.z)
    .map(({ layer }) => layer)
}

function blendOf({ name, blendMode }: Layer): Blend {
  return (
    BLENDS.at(blendMode) ?? refuse(`The blend mode of ${JSON.stringify(name)} is unknown. Merge it down, or hide it.`)
  )
}

class Painter {
  private readonly inflated = new Map<Buffer, Buffer>()
  private pixelsLeft = 2 * MOST_PIXELS

  constructor(
    private readonly document: Document,
    private readonly shown: Set<Layer>,
  ) {}

  picture(frame: Frame): Picture {
    const { width, height, layers, composesGroups } = this.document
    const canvas = this.compose(composesGroups ? layers.filter(({ parent }) => !parent) : layers, frame)
    return paint(width, height, (x, y) => {
      const at = (y * width + x) * 4
      return canvas ? pixelOf(canvas[at], canvas[at + 1], canvas[at + 2], canvas[at + 3]) : CLEAR
    })
  }

  /** Gives nothing if none of the layers shows a cel. */
  private compose(layers: Layer[], frame: Frame): Canvas | undefined {
    const { width, height, composesGroups } = this.document
    let canvas: Canvas | undefined
    for (const layer of inDrawingOrder(layers, frame)) {
      const cel = this.shown.has(layer) ? frame.cels.get(layer) : undefined
      const group = composesGroups && layer.children.length > 0 ? this.compose(layer.children, frame) : undefined
      if (!cel && !group) continue
      canvas ??= new Uint8ClampedArray(width * height * 4)
      if (cel) this.drawCel(canvas, frame, layer, cel)
      if (group) this.drawGroup(canvas, layer, group)
    }
    return canvas
  }

  private drawGroup(canvas: Canvas, layer: Layer, group: Canvas): void {
    const blend = blendOf(layer)
    this.spend(group.length / 4)
    for (let at = 0; at < group.length; at += 4)
      if (group[at + 3] > 0) layOver(canvas, at, group.subarray(at, at + 4), layer.opacity, blend)
  }

  private drawCel(canvas: Canvas, frame: Frame, layer: Layer, cel: Cel): void {
    const { width, height } = this.document
    const blend = blendOf(layer)
    const image = cel.tileMasks ? this.tiledImage(cel, layer) : this.plainImage(cel)
    this.spend(Math.min(width, image.width) * Math.min(height, image.height))

    for (let y = Math.max(0, cel.y); y < Math.min(height, cel.y + image.height); y++)
      for (let x = Math.max(0, cel.x); x < Math.min(width, cel.x + image.width); x++) {
        const color = this.colorAt(image.data, image.indexAt(x - cel.x, y - cel.y), frame, layer)
        if (color) layOver(canvas, (y * width + x) * 4, color, cel.opacity * layer.opacity, blend)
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
        if (cell === tileset.emptyCell || id >= tileset.count) return -1
        const flips = {
          flipX: !!(cell & masks.flipX),
          flipY: !!(cell & masks.flipY),
          transpose: !!(cell & masks.transpose),
        }
        const index = flippedIndex(x % width, y % height, width, height, flips)
        return index < 0 ? -1 : id * width * height + index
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
