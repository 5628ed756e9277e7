class Foe {
  hp = 1
  name() {
    return "foe"
  }
  static make() {
    return new this()
  }
  static kind = "f"
}
class Bat extends Foe {
  override name() {
    return "bat"
  }
  static override kind = "b"
}
const kinds = { foe: Foe, bat: Bat }
console.log(new kinds.bat().name(), new kinds["foe"]().name(), Bat.make().name(), Object.keys(kinds).join())
for (const K of [Foe, Bat]) console.log(new K().name(), K.kind, K.name)
function spawn<T>(K: new () => T): T {
  return new K()
}
console.log(spawn(Bat) instanceof Foe, new Bat().constructor.name, new Bat().constructor === Bat)

export {}
