import { attempt, below, fraction, pick, text } from "./dice"

function scaled(value: number, power: number): number {
  for (; power > 0; power--) value *= 10
  for (; power < 0; power++) value /= 10
  return value
}

function sample(): number {
  const size = pick([
    () => scaled(fraction(), below(34) - 10),
    () => scaled(below(100000), below(12) - 8),
    () => below(4000) / 2 ** below(12),
    () => below(3) + 2 ** below(70) - 1,
    () => 1 / 2 ** below(70),
    () =>
      pick([
        0,
        1e21,
        1e-7,
        1e-6,
        999999999999999.9,
        1.005,
        9.9999999,
        562949953421312.25,
        1e300,
        3e-300,
        Infinity,
        NaN,
      ]),
  ])()
  return below(4) === 0 ? 0 - size : size
}

for (let round = 0; round < 300; round++) {
  const x = sample()
  const digits = below(8)
  console.log(`${x} ${x.toFixed(digits)} ${x.toPrecision(digits + 1)} ${x.toExponential(digits)} ${x.toExponential()}`)
  const radix = pick([2, 3, 16, 36])
  if (Math.abs(x) > 1e-20 && Math.abs(x) < 1e25) console.log(x.toString(radix))
  const y = sample()
  console.log(`${x % y} ${x % 360} ${Math.round(x)} ${Math.trunc(x)} ${Math.fround(x % 1e9)} ${Math.clz32(x)}`)
  console.log(`${Number.isInteger(x)} ${Number.isSafeInteger(x)} ${isFinite(x)} ${Math.min(x, y)} ${Math.max(x, y, 1)}`)
}

for (let round = 0; round < 400; round++) {
  const s = pick(["", "", "", " ", "0x", "0b", "-", "Infinity", "inf"]) + text("0011299..e-fx ", 4)
  console.log(`"${s}" ${Number(s)} ${parseFloat(s)} ${parseInt(s)} ${parseInt(s, pick([2, 10, 16, 36, 1]))}`)
}
console.log(`${attempt(() => (1).toFixed(101))} ${attempt(() => (1).toString(1))} ${attempt(() => (1).toPrecision(0))}`)
console.log(`${Number(true)} ${Number(null)} ${Number(undefined)} ${Number([])} ${Number([7])} ${Number({})}`)
