const a = [1, 2, 3, 4]
function drop() {
  a.pop()
}
for (let i = 0; i < a.length; i++) {
  console.log(a[i])
  drop()
}
const b = [1, 2, 3]
const c = b
for (const x of b) {
  if (x === 1) c.length = 2
  console.log(x)
}
let d = [1, 2]
for (const x of d) {
  d = [7, 8, 9]
  console.log(x)
}
for (let i = 0; i < d.length; i++) {
  if (i === 0) d = [5]
  console.log(d[i])
}
const q = [0]
for (let h = 0; h < q.length; h++) if (q[h] < 3) q.push(q[h] + 1)
console.log(q.join())
const e = [3, 4]
e.shift()
console.log(e[1], e[0])
const f = [1, 2]
f.splice(0, 2)
console.log(f[0] ?? "none")

export {}
