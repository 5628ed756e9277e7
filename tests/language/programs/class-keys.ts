// Alone in its program, because a private field anywhere makes every list of keys leave out the hidden ones.
class Foe {
  hp = 1
  static describe() {
    return "foe"
  }
}
class Bat extends Foe {
  static speed = 2
  static override describe() {
    return `flying ${super.describe()}`
  }
}
console.log(Bat.describe(), Bat.speed, Object.keys(Foe), Object.keys(Bat))

export {}
