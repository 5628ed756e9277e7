import { Btn, btn, btnp, fget, flr, mget, mid, min, sfx, spr } from "handcart/pico8"
import { Flag, Sound, Sprite } from "./cart"

// Speeds are in pixels a frame.
const RUN_SPEED = 2
const GRIP = 0.5
const GRAVITY = 0.375
const FASTEST_FALL = 5
const JUMP_SPEED = 4.75
const BOUNCE_SPEED = 3.5
const SPRING_SPEED = 7
/** A jump still counts this many frames after leaving an edge, or before landing. It makes the game feel fair. */
const GRACE_FRAMES = 4

/** Whether the map has a sprite with this flag at a pixel. */
export function hasFlag(x: number, y: number, flag: Flag): boolean {
  return fget(mget(x / 8, y / 8), flag)
}

/** The hero. Its picture is 8x8, but only the 6 columns in the middle bump into things. */
export class Rabbit {
  dx = 0
  dy = 0
  facesLeft = false
  private framesInAir = 0
  private framesSincePress = GRACE_FRAMES
  private isJumping = false

  constructor(
    public x: number,
    public y: number,
  ) {}

  /** `left` and `right` are the ends of the level. */
  update(left: number, right: number): void {
    this.run(left, right)
    this.jump()
    this.dy = min(this.dy + GRAVITY, FASTEST_FALL)
    this.framesInAir++
    if (this.dy > 0) this.fall()
    else this.rise()
  }

  bounce(speed = BOUNCE_SPEED): void {
    this.dy = -speed
    this.framesInAir = GRACE_FRAMES
    this.isJumping = false
  }

  draw(frame: number): void {
    let sprite = Sprite.Rabbit
    if (this.framesInAir > 0) sprite = this.dy < 0 ? Sprite.RabbitJumping : Sprite.RabbitFalling
    else if (this.dx !== 0) sprite = Sprite.RabbitRunning + (flr(frame / 4) % 2)
    spr(sprite, this.x, this.y, 1, 1, this.facesLeft)
  }

  private run(left: number, right: number): void {
    const wanted = btn(Btn.Right) ? RUN_SPEED : btn(Btn.Left) ? -RUN_SPEED : 0
    this.dx += mid(-GRIP, wanted - this.dx, GRIP)
    if (this.dx === 0) return
    this.facesLeft = this.dx < 0
    this.x = mid(left, this.x + this.dx, right - 8)

    const nose = this.x + (this.facesLeft ? 1 : 6.5)
    if (hasFlag(nose, this.y + 1, Flag.Solid) || hasFlag(nose, this.y + 7, Flag.Solid)) {
      const wall = flr(nose / 8) * 8
      this.x = this.facesLeft ? wall + 7 : wall - 7
      this.dx = 0
    }
  }

  private jump(): void {
    this.framesSincePress = btnp(Btn.O) ? 0 : this.framesSincePress + 1
    if (this.framesSincePress < GRACE_FRAMES && this.framesInAir < GRACE_FRAMES) {
      this.bounce(JUMP_SPEED)
      this.isJumping = true
      sfx(Sound.Jump)
    }
    // Letting go early makes a small hop.
    if (this.isJumping && !btn(Btn.O) && this.dy < -2) this.dy = -2
  }

  private rise(): void {
    this.y += this.dy
    if (hasFlag(this.x + 1, this.y + 1, Flag.Solid) || hasFlag(this.x + 6.5, this.y + 1, Flag.Solid)) {
      this.y = flr((this.y + 1) / 8) * 8 + 7
      this.dy = 0
    }
  }

  private fall(): void {
    const feetBefore = this.y + 8
    this.y += this.dy
    const row = flr(this.y / 8) + 1
    const underLeftFoot = mget((this.x + 1) / 8, row)
    const underRightFoot = mget((this.x + 6.5) / 8, row)
    const has = (flag: Flag): boolean => fget(underLeftFoot, flag) || fget(underRightFoot, flag)
    const cameFromAbove = feetBefore <= row * 8

    if (has(Flag.Spring) && cameFromAbove) {
      this.bounce(SPRING_SPEED)
      sfx(Sound.Spring)
    } else if (has(Flag.Solid) || (has(Flag.Ledge) && cameFromAbove)) {
      this.y = row * 8 - 8
      this.dy = 0
      this.framesInAir = 0
    }
  }
}
