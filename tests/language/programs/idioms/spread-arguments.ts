function f(a: number, ...r: number[]) {
  r.push(1)
  return a + r.length
}
const xs: [number, number, number] = [1, 2, 3]
console.log(f(...xs), f(...xs), xs.join())
const big = Array.from({ length: 40 }, (_, i) => i)
const t: number[] = []
t.push(...big)
t.unshift(...big)
t.splice(1, 0, ...big)
console.log(t.length, Math.max(...big), String.fromCharCode(...big.map(i => i + 48)))

export {}
