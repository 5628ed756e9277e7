interface Walker {
  x: number
  move(): void
}
const cat: Walker = {
  x: 0,
  move() {
    this.x++
  },
}
const dog: Walker = { x: 10, move() {} }
dog.move = cat.move
dog.move()
const kitten = { x: 20, move: cat.move }
kitten.move()

const habits = {
  run(this: Walker) {
    this.x += 5
  },
  sit(this: Walker) {
    this.x = -1
  },
}
function teach(walker: Walker, move: (this: Walker) => void) {
  walker.move = move
}
for (const habit of ["run", "sit"] as const) {
  teach(dog, habits[habit])
  dog.move()
  console.log(dog.x, dog.move === habits.run)
}
const { move } = cat
teach(dog, move)
dog.move()
console.log(cat.x, dog.x, kitten.x, cat.move === kitten.move)

class Guard {
  x = 0
  state = this.idle
  idle() {
    this.state = this.walk
  }
  walk() {
    this.x += 100
  }
}
const [awake, woken] = [new Guard(), new Guard()]
awake.state()
woken.state = Guard.prototype.walk
for (const guard of [awake, woken]) guard.state()
console.log(awake.x, woken.x, awake.state === awake.walk)

export {}
