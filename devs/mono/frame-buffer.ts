import { type Image, imageView, MAX_IMAGE_PIXELS } from "#drivers/natives"
import { erase } from "./erase"
import { CELL, typeset } from "./font"
import { bytesFor, MONO_VLSB, toColumns } from "./formats"
import { drawLine } from "./line"

const LONGEST_SIDE = 4096

/**
 * A 1-bit surface that behaves like MicroPython's framebuf. Colour 0 is dark and any other is lit.
 * Everything clips, and fractions of a pixel are cut off.
 */
export class FrameBuffer {
  // Views are made at first use, because a constructor that runs at build time can make none.
  /** The view to draw onto. It is dropped while `negativeView` is kept, so that drawing need not look at that. */
  private canvasView: Image | null = null
  private sourceView: Image | null = null
  /** A surface too big for one image keeps its columns from `split` on in a second surface. */
  private rest: FrameBuffer | null = null
  private split = 0
  private negativeView: Image | null = null
  private offset = 0
  protected columns: Buffer | null
  readonly width: number
  readonly height: number

  /**
   * Copies `data`, which is packed as `format` says; null gives a dark surface. Constant data stays in flash.
   * @bake
   */
  constructor(data: Buffer | number[] | null, width: number, height: number, format: number = MONO_VLSB) {
    if (!isSide(width) || !isSide(height))
      throw new RangeError(`A FrameBuffer's sides are whole numbers from 1 to ${LONGEST_SIDE}, not ${width}x${height}.`)
    this.width = width
    this.height = height
    this.columns = data === null ? null : toColumns(data, width, height, format)
  }

  fill(color: number): void {
    this.canvas.fill(color ? 1 : 0)
    this.rest?.fill(color)
  }

  /** 0 or 1, and undefined outside the surface. */
  pixel(x: number, y: number): number | undefined {
    if (x < 0 || y < 0 || x >= this.width || y >= this.height) return undefined
    const image = this.image
    return this.rest && x >= this.split ? this.rest.pixel(x - this.split, y) : image.get(x, y)
  }

  setPixel(x: number, y: number, color: number): void {
    this.canvas.set(x, y, color)
    this.rest?.setPixel(this.inRest(x), y, color)
  }

  /** A line of `width` pixels from (x, y) to the right. */
  hline(x: number, y: number, width: number, color: number): void {
    this.fillRect(x, y, width, 1, color)
  }

  /** A line of `height` pixels from (x, y) down. */
  vline(x: number, y: number, height: number, color: number): void {
    this.fillRect(x, y, 1, height, color)
  }

  /** A line that includes both its ends. */
  line(x1: number, y1: number, x2: number, y2: number, color: number): void {
    drawLine(this.canvas, x1 | 0, y1 | 0, x2 | 0, y2 | 0, color ? 1 : 0)
    this.rest?.line(this.inRest(x1), y1, this.inRest(x2), y2, color)
  }

  /** An outline, one pixel thick, inside the rectangle. */
  rect(x: number, y: number, width: number, height: number, color: number): void {
    this.hline(x, y, width, color)
    this.hline(x, (y | 0) + (height | 0) - 1, width, color)
    this.vline(x, y, height, color)
    this.vline((x | 0) + (width | 0) - 1, y, height, color)
  }

  fillRect(x: number, y: number, width: number, height: number, color: number): void {
    this.canvas.fillRect(x, y, width, height, color ? 1 : 0)
    this.rest?.fillRect(this.inRest(x), y, width, height, color)
  }

  /** Moves the picture. The edge that it leaves keeps its old pixels. */
  scroll(dx: number, dy: number): void {
    const width = this.width - Math.abs(dx | 0)
    const height = this.height - Math.abs(dy | 0)
    if (width <= 0 || height <= 0) return
    this.blit(this.copy(Math.max(0, -dx), Math.max(0, -dy), width, height), Math.max(0, dx), Math.max(0, dy))
  }

  /** Draws `source` with its top left at (x, y). Its pixels equal to `key` are skipped; without a key all are copied. */
  blit(source: FrameBuffer, x: number, y: number, key?: number): void {
    if (source === this) source = this.copy(0, 0, this.width, this.height)
    if (key === 0) this.canvas.drawTransparentImage(source.image, x, y)
    else if (key === 1) erase(this.canvas, source.negative, x | 0, y | 0)
    else this.canvas.drawImage(source.image, x, y)
    this.rest?.blit(source, this.inRest(x), y, key)
    if (source.rest) this.blit(source.rest, (x | 0) + source.split, y, key)
  }

  /** One line of text in 8x8 cells, with its top left at (x, y). What lies behind it stays. */
  text(text: string, x: number, y: number, color = 1): void {
    const canvas = this.canvas
    const start = Math.max(0, -x >> 3)
    const count = Math.min(text.length, bytesFor(canvas.width - (x | 0))) - start
    if (count > 0) {
      const ink = imageView(count * CELL, CELL, 1, typeset(text, start, count), 0)
      const left = (x | 0) + start * CELL
      if (color) canvas.drawTransparentImage(ink, left, y)
      else erase(canvas, ink, left, y | 0)
    }
    this.rest?.text(text, this.inRest(x), y, color)
  }

  private get image(): Image {
    return this.sourceView || this.open()
  }

  private get canvas(): Image {
    return this.canvasView || this.openCanvas()
  }

  private get negative(): Image {
    return this.negativeView || this.makeNegative()
  }

  private inRest(x: number): number {
    return (x | 0) - this.split
  }

  private copy(x: number, y: number, width: number, height: number): FrameBuffer {
    const copy = new FrameBuffer(null, width, height)
    copy.blit(this, -x, -y, 0)
    return copy
  }

  private open(): Image {
    const pages = bytesFor(this.height)
    const columns = (this.columns ??= Buffer.alloc(this.width * pages))
    this.split = Math.min(this.width, Math.floor(MAX_IMAGE_PIXELS / this.height))
    if (this.split < this.width) {
      this.rest = new FrameBuffer(null, this.width - this.split, this.height)
      this.rest.columns = columns
      this.rest.offset = this.offset + this.split * pages
    }
    // A view of flash copies itself to the heap when it is first drawn onto.
    return (this.sourceView = imageView(this.split, this.height, 1, columns, this.offset))
  }

  private openCanvas(): Image {
    this.negativeView = null
    return (this.canvasView = this.image)
  }

  private makeNegative(): Image {
    const image = this.image
    const negative = new FrameBuffer(null, this.split, this.height).image
    negative.fill(1)
    erase(negative, image, 0, 0)
    this.canvasView = null
    return (this.negativeView = negative)
  }
}

function isSide(pixels: number): boolean {
  return pixels >= 1 && pixels <= LONGEST_SIDE && pixels === (pixels | 0)
}
