const doors: { north?: number; east?: number; south?: number; west?: number } = {
  north: 1,
  east: 2,
  south: undefined,
  west: 4,
}
for (const side in doors) {
  console.log(side)
  delete doors.east
}
const stack = [1, 2, 3]
for (const index in stack) console.log(index, stack.pop())

export {}
