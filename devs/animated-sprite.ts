import type { Bitmap } from "./bitmap"
import type { Sprite } from "./sprite"

export interface Animation {
  /** What to show in turn: values for `sprite.frame`, or for `sprite.bitmap`. */
  frames: number[] | Bitmap[]
  fps: number
  /** Defaults to true. One that does not loop stays on its last frame. */
  loop?: boolean
}

/** Plays named animations on a sprite. */
export class AnimatedSprite<Name extends string = string> {
  private current: Name | undefined = undefined
  private animation: Animation | undefined = undefined
  private index = 0
  private time = 0

  constructor(
    readonly sprite: Sprite,
    private readonly animations: Record<Name, Animation>,
  ) {}

  /** Starts an animation from its first frame, unless it is the one playing, so a game can call this in every frame. */
  play(name: Name): void {
    if (name === this.current) return
    const animation: Animation | undefined = this.animations[name]
    if (!animation?.frames.length) throw new RangeError(`There is no animation "${name}" with frames.`)
    this.current = name
    this.animation = animation
    this.time = 0
    this.show(animation, 0)
  }

  /** Lets `dt` seconds pass, and shows the frame that is due. */
  tick(dt: number): void {
    const { animation } = this
    if (!animation) return
    this.time += dt
    const steps = Math.floor(this.time * animation.fps)
    if (!(steps > 0)) return
    this.time -= steps / animation.fps
    const count = animation.frames.length
    const index = this.index + steps
    this.show(animation, animation.loop === false ? Math.min(index, count - 1) : index % count)
  }

  private show(animation: Animation, index: number): void {
    const frame = animation.frames[index]
    this.index = index
    if (typeof frame === "number") this.sprite.frame = frame
    else this.sprite.bitmap = frame
  }
}
