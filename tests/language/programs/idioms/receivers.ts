function greet(this: { name: string }, prefix: string): string {
  return prefix + this.name
}
const hero = { name: "hero" }
console.log(
  greet.call(hero, ">"),
  greet.apply(hero, ["!"]),
  greet.bind({ name: "bat" })("<"),
  Math.max.apply(null, [1, 9]),
)

class Enemy {
  hp = 1
}
const samples: unknown[] = [Enemy, new Enemy(), greet, null, 1]
console.log(
  typeof Enemy,
  samples.map(sample => typeof sample).join(),
  samples.filter(s => typeof s === "function").length,
)

const lives = [3]
console.log(lives[1]++, `${new Map()}`)

export {}
