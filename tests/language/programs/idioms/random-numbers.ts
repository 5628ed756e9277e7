let s = 12345
function xorshift() {
  s ^= s << 13
  s ^= s >>> 17
  s ^= s << 5
  return (s >>> 0) / 4294967296
}
let l = 1
function lcg() {
  return (l = (l * 1103515245 + 12345) % 2147483648)
}
let p = 7
function pm() {
  return (p = (p * 16807) % 2147483647)
}
function mul(a: number) {
  return () => {
    let t = (a += 0x6d2b79f5)
    t = Math.imul(t ^ (t >>> 15), t | 1)
    t ^= t + Math.imul(t ^ (t >>> 7), t | 61)
    return ((t ^ (t >>> 14)) >>> 0) / 4294967296
  }
}
const m = mul(1)
for (let i = 0; i < 5; i++) console.log(xorshift(), lcg(), pm(), m())
const z = s - s
console.log((1 / z) | 0, ~~(5 / z), 1 << 31, -1 >>> 0, (2 ** 32) | 0, 0b101, 0o17, 1_000)

export {}
