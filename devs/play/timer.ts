/** A window of some frames: for a jump just after a ledge, a press just before landing, or a cooldown. */
export class Timer {
  /** The frames that are left. */
  remaining = 0

  constructor(readonly frames: number) {}

  get isActive(): boolean {
    return this.remaining > 0
  }

  /** Call it once a frame. It fills the timer while `condition` holds, else counts down, and gives `isActive`. */
  feed(condition: boolean): boolean {
    if (condition) this.charge()
    else this.tick()
    return this.isActive
  }

  /** Counts down one frame. */
  tick(): void {
    if (this.isActive) this.remaining--
  }

  /** Fills the timer. */
  charge(): void {
    this.remaining = this.frames
  }

  /** Empties the timer, and tells whether it was active. */
  consume(): boolean {
    const wasActive = this.isActive
    this.remaining = 0
    return wasActive
  }
}
