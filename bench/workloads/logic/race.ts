// Six karts steer from gate to gate, push each other aside, and pick up boosts.
import { sleep } from "@devicescript/core"

const FRAMES = 70
const GATE_REACH = 12

class Vector {
  constructor(
    public x: number,
    public y: number,
  ) {}

  minus(other: Vector): Vector {
    return new Vector(this.x - other.x, this.y - other.y)
  }

  addScaled(other: Vector, factor: number): void {
    this.x += other.x * factor
    this.y += other.y * factor
  }

  /** Along the axes, which is near enough. */
  length(): number {
    return Math.abs(this.x) + Math.abs(this.y)
  }

  isWithin(reach: number, other: Vector): boolean {
    return this.minus(other).length() < reach
  }
}

const gates = [new Vector(130, 20), new Vector(140, 100), new Vector(70, 70), new Vector(20, 105), new Vector(20, 20)]

class Boost {
  cooling = 0

  constructor(readonly place: Vector) {}

  isReady(): boolean {
    return this.cooling === 0
  }
}

const boosts = [new Boost(new Vector(90, 22)), new Boost(new Vector(134, 60)), new Boost(new Vector(45, 88))]

class Kart {
  readonly velocity = new Vector(0, 0)
  gatesPassed = 0
  boosted = 0

  constructor(
    readonly place: Vector,
    readonly power: number,
  ) {}

  nextGate(): Vector {
    return gates[this.gatesPassed % gates.length]
  }

  drive(): void {
    const way = this.nextGate().minus(this.place)
    const thrust = this.boosted > 0 ? this.power * 2 : this.power
    this.velocity.addScaled(this.velocity, -0.25)
    this.velocity.addScaled(way, thrust / Math.max(1, way.length()))
    this.place.addScaled(this.velocity, 1)
    if (this.boosted > 0) this.boosted--
    if (this.place.isWithin(GATE_REACH, this.nextGate())) this.gatesPassed++
  }

  bump(other: Kart): void {
    const apart = this.place.minus(other.place)
    this.velocity.addScaled(apart, 0.125)
    other.velocity.addScaled(apart, -0.125)
  }
}

const karts: Kart[] = []
for (let i = 0; i < 6; i++) karts.push(new Kart(new Vector(40 - i * 7, 16 + (i % 2) * 9), 1 + i / 8))
let bumps = 0

function pickUpBoost(kart: Kart): void {
  const boost = boosts.find(each => each.isReady() && each.place.isWithin(9, kart.place))
  if (!boost) return
  boost.cooling = 10
  kart.boosted = 6
}

for (let frame = 0; frame < FRAMES; frame++) {
  for (const kart of karts) {
    kart.drive()
    pickUpBoost(kart)
  }
  for (let i = 0; i < karts.length; i++) {
    for (let j = i + 1; j < karts.length; j++) {
      if (!karts[i].place.isWithin(6, karts[j].place)) continue
      karts[i].bump(karts[j])
      bumps++
    }
  }
  for (const boost of boosts) if (!boost.isReady()) boost.cooling--
  await sleep(0)
}
console.log(`gates ${karts.map(kart => kart.gatesPassed).join(" ")}, bumps ${bumps}`)
