// Loops that only look as if they counted in whole steps of one.
const cells = [1, 0, 0, 2, 3, 0, 4].map(cell => parseInt(`${cell}`))
const slots = [{ size: 1 }, { size: 0 }, { size: 5 }, { size: 2 }]

function filledCells() {
  let digits = 0
  let i = 0
  while (i < 4) {
    digits = digits * 10 + cells[i]
    do i++
    while (cells[i] === 0)
  }
  return digits * 100 + i
}

function around(centre: number, skipped: number) {
  let digits = 0
  let i = centre - 1
  while (i <= centre + 1) {
    digits = digits * 10 + i
    do i++
    while (i === skipped)
  }
  return digits
}

function pastTheEnd(end: number) {
  let sum = 0
  let i = 0
  while (i < slots.length) {
    do sum += slots[i++] ? 1 : 100
    while (i < end)
  }
  return sum
}

function stepsBelow(limit: number) {
  let steps = 0
  for (let x = 0.1; x < limit; x++) steps++
  return steps
}

for (let turn = 0; turn < cells.length * 2; turn++)
  console.log(filledCells(), around(turn, 3), pastTheEnd(turn), stepsBelow(turn))

export {}
