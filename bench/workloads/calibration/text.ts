// Strings, numbers as text, JSON and the log.
import { roll } from "./dice"

const sentence = "The quick brown fox jumps over the lazy dog, and then it does so again, and once more for luck."
let total = 0

for (let i = 0; i < 40; i++) {
  const part = sentence.slice(roll(10), 10 + roll(80))
  const label = "score " + roll(30000) + part
  const line = `${part} ${roll(99) / 7} ${i} é`
  total += label.length + line.length + line.charCodeAt(roll(9)) + label.charAt(3).length + part[0].length
  total += sentence.indexOf(part.slice(-3)) + part.toUpperCase().length + String.fromCharCode(65 + i).length
  if (label === line || part + "!" === sentence) total++
  total += parseFloat(`${roll(999)}.5`) + [part, i, "x"].join(",").length + Buffer.from(part).toString().length
  const json = JSON.stringify({ level: i, name: part.slice(0, roll(20)), best: [1, 2.5, roll(999)], won: true })
  total += (JSON.parse(json) as { level: number }).level
  if (i % 4 === 0) console.log(part)
}
console.log(total)
