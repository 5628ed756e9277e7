// An item's type does not say that it may be missing, or that something else was stored there.
const names = ["Ann"]
let line = ""
for (let i = 0; i < 2; i++) line += names[i]
console.log(line, names[1] + names[2], names[1] + 1, names[0] + names[1] + 1 / 3, 1 + 2 + names[0])

const log: unknown[] = names
log.push(1 / 3, [1, 2])
console.log(`${names[1]} ${names[2]}`, names[1] + names[1])

const blanks: string[] = new Array(2).fill(0)
console.log(blanks[0] + blanks[1])

// JSON has no Infinity.
const save: { bestTime: number } = JSON.parse(JSON.stringify({ bestTime: Infinity }))
console.log(`best ${save.bestTime}`, "best " + save.bestTime, String(save.bestTime), [save.bestTime].join())

export {}
