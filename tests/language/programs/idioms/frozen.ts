const DEFAULTS = Object.freeze({ hp: 3, home: { x: 1 } })
const stats: { hp?: number; home: { x: number } } = DEFAULTS
const levels = Object.freeze([2, 1])
class Token {
  #uses = 0
  kind = 1
  constructor() {
    Object.freeze(this)
  }
  use() {
    return ++this.#uses
  }
}
const changes = [
  () => stats.hp!--,
  () => stats.home.x++,
  () => delete stats.hp,
  () => Object.assign(stats, { hp: 1 }),
  () => ({ ...stats }).hp!++,
  () => ((stats as Record<string, unknown>)[`hp${levels[0]}`] = 4),
  () => levels.slice().pop(),
  () => new Token().use(),
  () => new Token().kind++,
]
for (const change of changes) {
  try {
    console.log(change())
  } catch (error) {
    console.log(error instanceof TypeError)
  }
}
console.log(DEFAULTS, levels, JSON.stringify(DEFAULTS), Object.keys(DEFAULTS), Object.freeze(3))

export {}
