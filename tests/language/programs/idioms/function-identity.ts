let score = 0
const timers = new Set<() => void>()
function addTimer() {
  const timer = () => void score++
  timers.add(timer)
  return timer
}
const [first, second] = [addTimer(), addTimer()]
for (let i = 0; i < 2; i++) timers.add(() => void (score += 10))
timers.delete(first)
timers.forEach(timer => timer())
console.log(first === second, { first }.first === first, timers.size, score)

function makeRule() {
  function rule() {
    return 1
  }
  return rule
}
const rules = [makeRule(), makeRule()]
console.log(rules.indexOf(rules[1]), makeRule() === makeRule())

export {}
