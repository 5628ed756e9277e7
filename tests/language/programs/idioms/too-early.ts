function attempt(action: () => unknown) {
  try {
    console.log(action())
  } catch (error) {
    console.log((error as Error).name)
  }
}

function countFrom(eager: boolean) {
  const bump = () => eager && count++
  attempt(bump)
  let count = 1
  bump()
  return count
}
console.log(countFrom(false), countFrom(true))

class Clock {
  read = () => this.time
  first = [0].map(this.read)
  time = 3
}
console.log(new Clock().first)

const [names, scores] = [["a"], [1]]
attempt(() => names[1].includes(""))
attempt(() => scores[1].toFixed(1))

export {}
