import { fget, flr, spr } from "handcart/pico8"
import { Flag } from "./cart"
import { hasFlag } from "./rabbit"

const SPEED = 0.5
/** How far a flier goes above and below the cell where the map has it. */
const FLIGHT = 16
/** How far a walker goes each way, if no wall or edge comes first. */
const LONGEST_WALK = 32

/** A beetle that walks to and fro, or a bee or bat that flies up and down. */
export class Creature {
  private readonly flies: boolean
  private readonly from: number
  private readonly to: number
  private speed = -SPEED

  constructor(
    private readonly sprite: number,
    public x: number,
    public y: number,
  ) {
    this.flies = fget(sprite, Flag.Flier)
    this.from = this.flies ? y - FLIGHT : endOfWalk(x, y, -8)
    this.to = this.flies ? y + FLIGHT : endOfWalk(x, y, 8)
  }

  update(): void {
    const position = this.flies ? (this.y += this.speed) : (this.x += this.speed)
    if (position <= this.from) this.speed = SPEED
    if (position >= this.to) this.speed = -SPEED
  }

  draw(frame: number): void {
    const facesLeft = this.flies || this.speed < 0
    spr(this.sprite + (flr(frame / 4) % 2), this.x, this.y, 1, 1, facesLeft)
  }
}

function endOfWalk(start: number, y: number, step: number): number {
  let x = start
  for (let walked = 0; walked < LONGEST_WALK && canStand(x + step, y); walked += 8) x += step
  return x
}

function canStand(x: number, y: number): boolean {
  const hasFloor = hasFlag(x, y + 8, Flag.Solid) || hasFlag(x, y + 8, Flag.Ledge)
  return hasFloor && !hasFlag(x, y, Flag.Solid) && !hasFlag(x, y, Flag.Hazard)
}
