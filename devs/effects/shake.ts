import { clamp } from "../numbers/maths"
import { Rand } from "../numbers/rand"
import type { Scene } from "../scene"

export interface ShakeOptions {
  /** The most pixels that the view is thrown, each way. Both default to 6. */
  maxX?: number
  maxY?: number
  /** What each `tick` takes from the strength. Defaults to 0.03. */
  decay?: number
}

/** Shakes the view. It draws on random numbers of its own, so it changes nothing else about a game. */
export class Shake {
  /** From 0 to 1. The throw grows with its square. */
  strength = 0
  private readonly maxX: number
  private readonly maxY: number
  private readonly decay: number
  private readonly rand = new Rand(1)

  constructor(
    private readonly scene: Scene,
    options?: ShakeOptions,
  ) {
    this.maxX = options?.maxX ?? 6
    this.maxY = options?.maxY ?? 6
    this.decay = options?.decay ?? 0.03
  }

  /** Adds to the strength: 0.5 is a bump and 1 an explosion. */
  add(amount: number): void {
    this.strength = clamp(this.strength + amount, 0, 1)
  }

  /** Sets the view to this offset plus the shake, and tells whether it is still shaking. Call it once a frame. */
  tick(offsetX = 0, offsetY = 0): boolean {
    const { strength } = this
    if (strength > 0) {
      offsetX += Math.round(this.rand.uniform(-1, 1) * strength * strength * this.maxX)
      offsetY += Math.round(this.rand.uniform(-1, 1) * strength * strength * this.maxY)
      this.add(-this.decay)
    }
    this.scene.setView(offsetX, offsetY)
    return strength > 0
  }
}
