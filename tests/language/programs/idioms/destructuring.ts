const [a, b] = "xy"
const [c, ...d] = new Set([1, 2, 3])
const [[k, v]] = new Map([["k", 1]])
const [e, f] = new Uint8Array([7, 8])
const { length } = [1, 2]
const { 0: first } = ["z"]
console.log(a, b, c, d.join(), k, v, e, f, length, first)
const { floor, max, PI } = Math
console.log(floor(PI), max(1, 2, 3))
for (const [i, [x, y]] of [[1, 2]].entries()) console.log(i, x, y)
for (const [n, { hp }] of Object.entries({ a: { hp: 1 } })) console.log(n, hp)

export {}
