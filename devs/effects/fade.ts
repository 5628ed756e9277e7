import { breathe } from "#drivers/fibers"
import { DITHER_LEVELS } from "../art/sample"
import type { Color } from "../color"
import { approach, clamp } from "../numbers/maths"
import { canvas } from "../render/canvas"
import { VIEW_HEIGHT, VIEW_WIDTH } from "../render/format"
import { Layer, NO_SLOT } from "../render/layer"
import { Look, NOTHING, SolidLook } from "../render/look"
import { Stencil } from "../render/stencil"
import type { Scene } from "../scene"
import { BELOW, Stipple } from "../style/dither"
import { eachPatch, PATCH } from "../style/patch"

const stipple = new Stipple(BELOW)
const stencil = new Stencil(PATCH, PATCH)

class VeilLook extends Look {
  constructor(
    private readonly level: number,
    private readonly color: Color,
  ) {
    super(VIEW_WIDTH, VIEW_HEIGHT, false)
  }

  override paint(x: number, y: number): void {
    breathe()
    stipple.setLevel(this.level)
    // The pattern repeats every 4 pixels, so the grid can start next to the canvas.
    eachPatch(-(-x & 3), -(-y & 3), canvas.width, canvas.height, (left, top) =>
      stencil.paint(stipple.data, 0, left, top, this.color),
    )
  }
}

/** A veil of one colour over the whole screen, from level 0 (clear) to 16 (solid). It comes to the front as it changes. */
export class Fade extends Layer {
  private current = 0
  private target = 0
  private speed = 2
  private isPulsing = false

  constructor(
    private readonly scene: Scene,
    private readonly color: Color = 0,
  ) {
    super(0, 0)
    scene.add(this, { fixed: true })
  }

  get level(): number {
    return this.current
  }

  get isDone(): boolean {
    return this.current === this.target && !this.isPulsing
  }

  /** Starts toward a level, by `speed` levels a tick. */
  to(level: number, speed = 2): void {
    this.target = clamp(level, 0, DITHER_LEVELS)
    this.speed = speed
    this.isPulsing = false
  }

  /** Starts to hide the scene. */
  out(speed = 2): void {
    this.to(DITHER_LEVELS, speed)
  }

  /** Starts to show the scene. */
  into(speed = 2): void {
    this.to(0, speed)
  }

  /** Starts toward a level, and then back to clear. */
  pulse(level = 12, speed = 2): void {
    this.to(level, speed)
    this.isPulsing = true
  }

  /** Jumps to a level, and stays there. 8 dims the scene behind a menu. */
  set(level: number): void {
    this.to(level)
    this.show(this.target)
  }

  /** Moves on by a frame, and gives `isDone`. */
  tick(): boolean {
    if (this.isPulsing && this.current === this.target) this.into(this.speed)
    if (this.current !== this.target || this.current === DITHER_LEVELS)
      this.show(approach(this.current, this.target, this.speed))
    return this.isDone
  }

  /** @internal */
  restyle(): Look {
    const level = Math.ceil(this.current)
    if (level === 0) return NOTHING
    return level === DITHER_LEVELS
      ? new SolidLook(VIEW_WIDTH, VIEW_HEIGHT, this.color)
      : new VeilLook(level, this.color)
  }

  private show(level: number): void {
    const { scene, slot } = this
    if (Math.ceil(level) !== Math.ceil(this.current)) this.noteRestyle()
    this.current = level
    if (slot === NO_SLOT || slot < scene.layers.length - 1) scene.add(this, { fixed: true })
  }
}
