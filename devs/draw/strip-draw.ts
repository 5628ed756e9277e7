import { breathe } from "#drivers/fibers"
import type { Color } from "../color"
import { canvas } from "../render/canvas"
import { damageLayer } from "../render/damage"
import { across, along } from "../render/format"
import { draw, Look } from "../render/look"
import { drawClipped } from "../style/patch"
import { Drawing, type Pen } from "./drawing"
import { paintBox } from "./paint-box"

/** Draws a `StripDraw`. Only the given rectangle of it is wanted, and whatever else is drawn is dropped. */
export type StripPainter = (pen: Pen, x: number, y: number, width: number, height: number) => void

/**
 * A drawing with no pixels of its own, so that it can be of any size. A refresh calls its painter for each strip of it
 * that needs repainting. The painter must draw the same each time, until `invalidate` is called.
 */
export class StripDraw extends Drawing {
  /** The layer's corner on the renderer's canvas, and the rows of the strip. */
  private cornerX = 0
  private cornerY = 0
  private firstRow = 0
  private endRow = 0
  /** What `invalidate` has been given: upright x, y, width and height. */
  private readonly stale: number[] = []
  private readonly picture: Look

  constructor(
    private readonly painter: StripPainter,
    x: number,
    y: number,
    width: number,
    height: number,
  ) {
    super(x, y, width, height)
    this.picture = new StripLook(this)
  }

  /** Has all of it, or a rectangle, painted again at the next refresh. */
  invalidate(x = 0, y = 0, width = this.width, height = this.height): void {
    const { stale } = this
    if (this.look !== this.picture) return
    const left = Math.max(Math.floor(x), 0)
    const top = Math.max(Math.floor(y), 0)
    const right = Math.min(Math.ceil(x + width), this.width)
    const bottom = Math.min(Math.ceil(y + height), this.height)
    if (right > left && bottom > top) stale.push(left, top, right - left, bottom - top)
    this.noteRestyle()
  }

  /** @internal */
  reaches(left: number, top: number, right: number, bottom: number): boolean {
    return right > this.firstColumn && left < this.endColumn && bottom > this.firstRow && top < this.endRow
  }

  /** @internal */
  span(left: number, top: number, right: number, bottom: number, color: Color): void {
    if (top < this.firstRow) top = this.firstRow
    if (bottom > this.endRow) bottom = this.endRow
    if (bottom <= top) return
    if (left < this.firstColumn) left = this.firstColumn
    if (right > this.endColumn) right = this.endColumn
    const { cornerX, cornerY } = this
    paintBox(cornerX + left, cornerY + top, cornerX + right, cornerY + bottom, color)
  }

  /** @internal */
  drawLook(look: Look, left: number, top: number): void {
    const { cornerX: x, cornerY: y, picture } = this
    const right = left + look.width
    const bottom = top + look.height
    if (left >= 0 && top >= 0 && right <= picture.width && bottom <= picture.height)
      return draw(look, x + left, y + top)
    drawClipped(
      look,
      x + left,
      y + top,
      x + Math.max(left, this.firstColumn),
      y + Math.max(top, this.firstRow),
      x + Math.min(right, this.endColumn),
      y + Math.min(bottom, this.endRow),
    )
  }

  /** @internal */
  paintStrip(x: number, y: number): void {
    const left = (this.firstColumn = Math.max(-x, 0))
    const top = (this.firstRow = Math.max(-y, 0))
    const width = (this.endColumn = Math.min(canvas.width - x, this.picture.width)) - left
    const height = (this.endRow = Math.min(canvas.height - y, this.picture.height)) - top
    this.cornerX = x
    this.cornerY = y
    breathe()
    this.painter(this, along(left, top), across(left, top), along(width, height), across(width, height))
    // Outside a refresh there is no strip, and nothing is drawn.
    this.firstRow = this.endRow = 0
  }

  /** @internal */
  restyle(): Look {
    const { stale } = this
    for (let at = 0; at < stale.length; at += 4) {
      const [x, y, width, height] = [stale[at], stale[at + 1], stale[at + 2], stale[at + 3]]
      damageLayer(this, along(x, y), across(x, y), along(width, height), across(width, height))
    }
    stale.length = 0
    return this.picture
  }
}

class StripLook extends Look {
  constructor(private readonly layer: StripDraw) {
    super(along(layer.width, layer.height), across(layer.width, layer.height), false)
  }

  override paint(x: number, y: number): void {
    this.layer.paintStrip(x, y)
  }
}
