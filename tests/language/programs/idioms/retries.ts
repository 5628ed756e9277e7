// What the last turn of a loop makes is made only once.
let world: { rooms: number[] } | undefined

function total(depth: number): number {
  return depth > 0 ? total(depth - 1) + world!.rooms[depth % 2] : world!.rooms.length
}

for (let tries = 0; ; tries++) {
  if ([1, 2, 3].every(size => size * tries < 5)) continue
  const rooms = [7, tries]
  rooms.push(4)
  world = { rooms }
  break
}
console.log(total(5))

export {}
