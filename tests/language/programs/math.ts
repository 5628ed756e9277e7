import { below, fraction } from "./dice"

// These agree with Node in every digit.
for (let round = 0; round < 200; round++) {
  const x = round < 48 ? (round * Math.PI) / 12 : (fraction() - 0.5) * 2 ** below(12)
  const y = below(41) - 20
  console.log(
    `${x}: ${Math.sin(x)} ${Math.cos(x)} ${Math.atan(x)} ${Math.atan2(y, x)} ${Math.sqrt(x)} ${Math.hypot(x, y)}`,
  )
}

const close = (value: number) => value.toPrecision(11)
const unary = [Math.tan, Math.asin, Math.acos, Math.exp, Math.expm1, Math.log, Math.log1p, Math.log2, Math.log10]
unary.push(Math.cbrt, Math.sinh, Math.cosh, Math.tanh, Math.sqrt, Math.sin, Math.cos, Math.atan, Math.sign, Math.abs)
unary.push(Math.asinh, Math.acosh, Math.atanh)
const inputs = [0, 1, -1, 1e-12, Infinity, -Infinity, NaN]
for (let round = 0; round < 25; round++) inputs.push((fraction() - 0.3) * 2 ** (below(8) - 2))
for (const x of inputs) {
  for (const f of unary) console.log(close(f(x)))
  console.log(
    close(Math.pow(1.5, x)),
    close(x ** 3),
    Math.pow(1, x),
    close(Math.hypot(x, 2, 3)),
    close(Math.atan2(x, -x - 1)),
  )
}
for (let n = 0; n < 16; n++) console.log(Math.log2(2 ** n), Math.log10(10 ** n), Math.sqrt(n * n), Math.cbrt(n * n * n))
const missing = inputs[inputs.length + below(2)]
console.log(Math.abs(missing), Math.floor(missing), Math.sign(missing), Math.abs(missing) < 1, missing - 0)
