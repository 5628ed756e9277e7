class Meter {
  level = 1
  get shown() {
    return this.level
  }
  set shown(level) {
    this.level = level
  }
}
class Stuck extends Meter {
  override get shown() {
    return 7
  }
}
class Blind extends Meter {
  override set shown(level: number) {
    this.level = level * 2
  }
}
const fixed = {
  level: 0,
  get shown() {
    return 5
  },
}
const meters: Meter[] = [new Meter(), new Stuck(), new Blind(), fixed]
for (const meter of meters) {
  try {
    meter.shown = 3
  } catch (error) {
    console.log(error instanceof TypeError)
  }
  console.log(meter.shown, meter.level)
}

const template = { hp: 1, alive: false }
const slime = {
  ...template,
  get alive(): boolean {
    return this.hp > 0
  },
}
console.log(slime.alive, Object.keys(slime))

export {}
