const crates = [{ weight: 1 }]
crates.push({ weight: 2 }, { weight: 3 })

function cliff(room: number) {
  return { push: (force: number) => void ((room -= force) < 1 && crates.pop()) }
}
function floor(room: number) {
  return { push: (force: number) => void (room += force) }
}
function shove(ground: { push(force: number): void }) {
  for (let i = 0; i < crates.length; i++) {
    ground.push(1)
    ground.push(0)
    const crate = crates[i]
    console.log(crate === undefined ? "gone" : crate.weight)
  }
}
for (const ground of [cliff(2), floor(1)]) shove(ground)

export {}
