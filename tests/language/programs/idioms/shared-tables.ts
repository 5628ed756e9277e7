const T = [1, 2, 3]
function poke(t: number[]) {
  t[1] = 0.5
}
console.log(T[1])
poke(T)
console.log(T[1] % 2, T[1] ? "t" : "f", `${T[1] / 3}`)
function mk() {
  return [0, 0]
}
const m1 = mk(),
  m2 = mk()
m1[0]++
console.log(m2[0], m1 === m2)
const rows = new Array(2).fill([0])
rows[0][0] = 5
console.log(rows[1][0])
for (let i = 0; i < 2; i++) {
  const v = { n: 0 }
  const l = [1]
  v.n += i + 1
  l[0]++
  console.log(v.n, l[0])
}
let prev = { n: 0 }
for (let i = 1; i < 3; i++) {
  const cur = { n: i }
  console.log(prev.n, cur.n)
  prev = cur
}

export {}
