/** Nearer to its target than this, a tween has arrived. */
const CLOSE_ENOUGH = 0.01

/** A number that glides to a target, slowing as it comes near. */
export class Tween {
  target: number

  /** `speed` is the share of the way that each `tick` covers. */
  constructor(
    public value = 0,
    public speed = 0.2,
  ) {
    this.target = value
  }

  get isDone(): boolean {
    return this.value === this.target
  }

  /** Starts to glide. */
  to(target: number, speed?: number): void {
    this.target = target
    if (speed !== undefined) this.speed = speed
  }

  /** Jumps to a value, and stays there. */
  set(value: number): void {
    this.value = this.target = value
  }

  /** Moves on by a frame, and gives the value. */
  tick(): number {
    const gap = (this.target - this.value) * (1 - this.speed)
    return (this.value = Math.abs(gap) < CLOSE_ENOUGH ? this.target : this.target - gap)
  }
}
