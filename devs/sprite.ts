import type { Bitmap } from "./bitmap"
import type { Color } from "./color"
import { centersWithin, touches } from "./motion/collide"
import { type Box, Rect } from "./motion/rect"
import { Layer, LayerFlag } from "./render/layer"
import type { Look } from "./render/look"

const FLIPS = LayerFlag.FlipX | LayerFlag.FlipY

/** A bitmap at a place. It costs time only in a frame in which it changes. */
export class Sprite<Data = unknown> extends Layer {
  /** Whatever the game wants to keep with the sprite. Its type is the one in `new Sprite<Data>`. */
  data!: Data
  private _bitmap: Bitmap
  private _frame = 0
  private _flash: Color | null = null
  private _anchorX = 0
  private _anchorY = 0

  constructor(bitmap: Bitmap, x = 0, y = 0) {
    super(x, y)
    this._bitmap = bitmap
  }

  get bitmap(): Bitmap {
    return this._bitmap
  }

  set bitmap(bitmap: Bitmap) {
    if (bitmap === this._bitmap) return
    this._bitmap = bitmap
    this.noteRestyle()
  }

  /** Keeps what was assigned; it wraps around the current bitmap's frame count when drawn. */
  get frame(): number {
    return this._frame
  }

  set frame(frame: number) {
    if (frame === this._frame) return
    this._frame = frame
    this.noteRestyle()
  }

  /** Mirrors inside the same box. */
  get flipX(): boolean {
    return (this.flags & LayerFlag.FlipX) !== 0
  }

  set flipX(on: boolean) {
    this.setFlag(LayerFlag.FlipX, on)
  }

  get flipY(): boolean {
    return (this.flags & LayerFlag.FlipY) !== 0
  }

  set flipY(on: boolean) {
    this.setFlag(LayerFlag.FlipY, on)
  }

  /** Draws every opaque pixel in this colour, black included; null is off. */
  get flash(): Color | null {
    return this._flash
  }

  set flash(color: Color | null) {
    if (color === this._flash) return
    this._flash = color
    this.noteRestyle()
  }

  /** The point that x and y name, as a fraction of the size: left = floor(x) - floor(anchorX * width). */
  get anchorX(): number {
    return this._anchorX
  }

  set anchorX(fraction: number) {
    this._anchorX = fraction
    this.flags |= LayerFlag.Anchored
    this.noteRestyle()
  }

  get anchorY(): number {
    return this._anchorY
  }

  set anchorY(fraction: number) {
    this._anchorY = fraction
    this.flags |= LayerFlag.Anchored
    this.noteRestyle()
  }

  /** The box that the picture covers in the world, as a new rectangle. */
  bounds(): Rect {
    return new Rect(this.boxLeft, this.boxTop, this.boxWidth, this.boxHeight)
  }

  /** Whether the two boxes overlap or touch, visible or not. `inset` shrinks this sprite's on every side. */
  overlaps(other: Sprite | Box, inset = 0): boolean {
    if (other instanceof Sprite)
      return touches(this, inset, other.boxLeft, other.boxTop, other.boxWidth, other.boxHeight)
    return touches(this, inset, other.x, other.y, other.width, other.height)
  }

  /** Whether the two centres are less than `distance` apart. */
  near(other: Sprite, distance: number): boolean {
    return centersWithin(this, other, distance)
  }

  /** @internal Upright, and as of now, which `left` and `top` are not. */
  get boxLeft(): number {
    return Math.floor(this._x) - (this._anchorX && Math.floor(this._anchorX * this.boxWidth))
  }

  /** @internal */
  get boxTop(): number {
    return Math.floor(this._y) - (this._anchorY && Math.floor(this._anchorY * this.boxHeight))
  }

  /** @internal */
  get boxWidth(): number {
    return this._bitmap.width
  }

  /** @internal */
  get boxHeight(): number {
    return this._bitmap.height
  }

  /** @internal */
  restyle(): Look {
    const { _bitmap: bitmap, flags } = this
    const count = bitmap.frameCount
    let frame = this._frame | 0
    if (frame >= count || frame < 0) frame = ((frame % count) + count) % count
    if (flags & LayerFlag.Anchored)
      this.anchorAt(Math.floor(this._anchorX * bitmap.width), Math.floor(this._anchorY * bitmap.height))
    if (flags & FLIPS || this._flash !== null) return bitmap.variant(frame, flags & FLIPS, this._flash)
    return bitmap.look(frame)
  }
}
