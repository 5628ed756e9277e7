class Grid {
  cells: Uint8Array
  constructor(
    readonly w: number,
    h: number,
  ) {
    this.cells = new Uint8Array(w * h)
  }
  at(x: number, y: number) {
    return this.cells[y * this.w + x] ?? 9
  }
}
const g = new Grid(4, 4)
g.cells[5] |= 6
g.cells[5] <<= 6
g.cells[1]++
console.log(
  g.at(1, 1),
  g.at(-1, 0),
  g.at(0.5, 0),
  --g.cells[2],
  g.cells[2],
  (g.cells[3] += 300),
  g.cells.reduce((a, b) => a + b, 0),
)
let a = new Float32Array(2),
  b = new Float32Array([0.1, 0.7])
;[a, b] = [b, a]
console.log(
  a[0] ? "t" : "f",
  a[1] % 0.5,
  Array.from(a, x => x.toFixed(2)).join(),
  new Uint32Array([-1])[0] + 1,
  `${new Int8Array([200])}`,
)
for (const i in b) console.log(i)
class My extends Uint8Array {
  sum() {
    return this[0] + this[1]
  }
}
console.log(new My([1, 2]).sum())

export {}
