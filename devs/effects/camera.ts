import { fit } from "../motion/rect"
import type { Scene } from "../scene"
import { screen } from "../screen"

export interface CameraOptions {
  /** The share of the way to its target that it covers in each `follow`. Defaults to 0.18; 1 sticks to the target. */
  lerp?: number
  /** It shows nothing outside a world of this size, and centres one that is smaller than the screen. */
  worldWidth?: number
  worldHeight?: number
  /** How far the target can stray from the middle of the screen before the camera moves. A still camera is free. */
  deadZoneX?: number
  deadZoneY?: number
}

/** Moves the scene's view after a point of the world. */
export class Camera {
  lerp: number
  /** 0 is endless. */
  worldWidth: number
  worldHeight: number
  deadZoneX: number
  deadZoneY: number
  private x = 0
  private y = 0

  constructor(
    private readonly scene: Scene,
    options?: CameraOptions,
  ) {
    this.lerp = options?.lerp ?? 0.18
    this.worldWidth = options?.worldWidth ?? 0
    this.worldHeight = options?.worldHeight ?? 0
    this.deadZoneX = options?.deadZoneX ?? 0
    this.deadZoneY = options?.deadZoneY ?? 0
  }

  /** The world's pixel at the screen's top left corner. */
  get left(): number {
    return Math.floor(this.x + 0.5)
  }

  get top(): number {
    return Math.floor(this.y + 0.5)
  }

  /** Call it once a frame. It moves toward having this point in the middle, or with `snap` all the way. */
  follow(x: number, y: number, snap = false): void {
    this.x = this.chase(this.x, Math.floor(x) - screen.width / 2, this.deadZoneX, snap)
    this.y = this.chase(this.y, Math.floor(y) - screen.height / 2, this.deadZoneY, snap)
    if (this.worldWidth) this.x = fit(this.x, screen.width, 0, this.worldWidth)
    if (this.worldHeight) this.y = fit(this.y, screen.height, 0, this.worldHeight)
    this.scene.setView(-this.left, -this.top)
  }

  /** @inline */
  private chase(from: number, to: number, deadZone: number, snap: boolean): number {
    if (snap) return to
    const gap = to - from
    if (gap > deadZone) return from + (gap - deadZone) * this.lerp
    return gap < -deadZone ? from + (gap + deadZone) * this.lerp : from
  }
}
