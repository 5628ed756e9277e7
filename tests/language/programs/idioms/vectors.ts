class V {
  constructor(
    readonly x = 0,
    readonly y = 0,
  ) {}
  add(o: V) {
    return new V(this.x + o.x, this.y + o.y)
  }
  scale(k: number) {
    return new V(this.x * k, this.y * k)
  }
  get len() {
    return Math.hypot(this.x, this.y)
  }
  static ZERO = new V()
  toString() {
    return `(${this.x.toFixed(2)}, ${this.y.toFixed(2)})`
  }
}
let p = V.ZERO,
  v = new V(1, -3)
const trail: V[] = []
for (let i = 0; i < 5; i++) {
  v = v.add(new V(0, 9.8).scale(0.1))
  p = p.add(v)
  if (i % 2) trail.push(p)
}
console.log(`${p} ${trail} ${p.len.toFixed(3)}`, p, V.ZERO === V.ZERO.add(V.ZERO))

export {}
