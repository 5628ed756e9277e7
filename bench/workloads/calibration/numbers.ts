// Every operator and Math function, on small and large integers and on fractions.
import { roll } from "./dice"

let total = 0

function calculate(a: number, b: number): void {
  total = a + b + (a - b) + a * b + a / b + (a % b) + -a + +b
  total += (a & b) + (a | b) + (a ^ b) + ~a + (a << b) + (a >> b) + (a >>> b)
  total += Math.floor(a) + Math.ceil(b) + Math.round(a) + Math.abs(b) + Math.min(a, b) + Math.max(a, b)
  total += Math.imul(a, b) + 70000 * 0.25 * a + 300 - 123456
  if (a < b || a >= total) total++
  if (a === b || a !== total) total--
  if (!a || (a > 3 && b <= 2.5)) total = NaN
  if (isNaN(total) || total === Infinity) total = 0
}

for (let i = 0; i < 40; i++) {
  calculate(roll(100), 1 + roll(20))
  calculate(roll(30000) * 40000, -1 - roll(9))
  calculate(roll(1000) / 7, roll(50) - 20.5)
  calculate(roll(300), 0.1 + roll(8))
  total = Math.pow(1.5, roll(9)) + Math.pow(roll(9), 2) + Math.sqrt(roll(999)) + Math.log(1 + roll(99)) + Math.random()
}
console.log(typeof total)
