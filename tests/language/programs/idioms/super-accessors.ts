class A {
  #v = 1
  get v() {
    return this.#v
  }
  set v(x) {
    this.#v = x
  }
  static s() {
    return "A"
  }
  toString() {
    return "A" + this.v
  }
  static has(o: object) {
    return #v in o
  }
}
class B extends A {
  override get v() {
    return super.v * 2
  }
  override set v(x) {
    super.v = x + 1
  }
  static override s() {
    return super.s() + "B"
  }
  override toString() {
    return super.toString() + "!"
  }
  arrow = () => super.toString()
}
const b = new B()
b.v += 1
console.log(b.v, B.s(), `${b}`, b.arrow(), A.has(b), A.has({}))

export {}
