function sum(xs: Iterable<number>) {
  let t = 0
  for (const x of xs) t += x
  return t
}
function first(xs: ArrayLike<number>) {
  return xs[0] + xs.length
}
console.log(
  sum([1, 2]),
  sum(new Set([3])),
  sum(new Uint8Array([4])),
  sum(new Map([[1, 5]]).values()),
  first([1]),
  first(new Int16Array([9])),
)
function len(x: string | number[]) {
  return x.slice(1).length + x.indexOf(x[0] as never)
}
console.log(len("abc"), len([1, 2]))
function ro(m: ReadonlyMap<string, number>, a: readonly number[]) {
  return m.size + a.length + a.indexOf(1)
}
console.log(ro(new Map(), [1]))
const u: (Uint8Array | number[])[] = [new Uint8Array(2), [0, 0]]
for (const x of u) {
  x[0] = 300
  x.fill(2, 1)
  console.log(x.join())
}

export {}
