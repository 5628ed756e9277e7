// Two bands of knights, archers and healers take turns on a field.
import { sleep } from "@devicescript/core"

const ROUNDS = 40

let seed = 91
function roll(sides: number): number {
  seed = (seed * 421 + 17) % 21870
  return 1 + (seed % sides)
}

let units: Unit[] = []

class Unit {
  health: number
  poison = 0

  constructor(
    readonly side: number,
    public col: number,
    public row: number,
    readonly fullHealth: number,
  ) {
    this.health = fullHealth
  }

  isAlive(): boolean {
    return this.health > 0
  }

  isFoe(other: Unit): boolean {
    return other.side !== this.side && other.isAlive()
  }

  stepsTo(other: Unit): number {
    return Math.max(Math.abs(other.col - this.col), Math.abs(other.row - this.row))
  }

  nearestFoe(): Unit | undefined {
    let nearest: Unit | undefined
    for (const other of units)
      if (this.isFoe(other) && (!nearest || this.stepsTo(other) < this.stepsTo(nearest))) nearest = other
    return nearest
  }

  walk(foe: Unit, direction: number): void {
    const col = this.col + Math.sign(foe.col - this.col) * direction
    const row = this.row + Math.sign(foe.row - this.row) * direction
    if (!isTaken(col, row)) {
      this.col = col
      this.row = row
    }
  }

  suffer(damage: number): void {
    this.health = Math.max(0, this.health - damage)
  }

  act(foe: Unit): void {
    if (this.stepsTo(foe) > 1) this.walk(foe, 1)
    else foe.suffer(roll(6))
  }
}

function isTaken(col: number, row: number): boolean {
  return units.some(unit => unit.col === col && unit.row === row)
}

class Knight extends Unit {
  override suffer(damage: number): void {
    this.health = Math.max(0, this.health - Math.floor(damage / 2))
  }
}

class Archer extends Unit {
  override act(foe: Unit): void {
    const steps = this.stepsTo(foe)
    if (steps < 2) this.walk(foe, -1)
    else if (steps > 5) this.walk(foe, 1)
    else {
      foe.suffer(roll(4))
      if (roll(5) === 1) foe.poison = 3
    }
  }
}

class Healer extends Unit {
  needsHelp(other: Unit): boolean {
    return other.side === this.side && other.isAlive() && other.health < other.fullHealth
  }

  override act(foe: Unit): void {
    for (const other of units) {
      if (!this.needsHelp(other)) continue
      other.health = Math.min(other.fullHealth, other.health + roll(3))
      return
    }
    if (this.stepsTo(foe) > 6) this.walk(foe, 1)
  }
}

for (let side = 0; side < 2; side++) {
  const col = side * 20
  for (let i = 0; i < 3; i++) units.push(new Knight(side, col, 2 + i * 3, 24))
  for (let i = 0; i < 2; i++) units.push(new Archer(side, col, 3 + i * 4, 16))
  units.push(new Healer(side, col, side * 10, 12))
}

for (let round = 0; round < ROUNDS; round++) {
  for (const unit of units) {
    const foe = unit.isAlive() ? unit.nearestFoe() : undefined
    if (foe) unit.act(foe)
    if (unit.poison > 0) {
      unit.poison--
      unit.suffer(2)
    }
  }
  units = units.filter(unit => unit.isAlive())
  await sleep(0)
}
console.log(`left standing: ${units.map(unit => `${unit.side}/${unit.health}`).join(" ")}`)
