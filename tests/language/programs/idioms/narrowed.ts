// The checker does not see what a call assigns.
let best: number | undefined = undefined
let label: string | number = "none"
let chosen: Set<number> | null = null
let loading: Promise<number> | null = null
const game = { path: null as number[] | null }

function search(depth: number) {
  best = depth / 7
  label = depth / 3
  chosen = new Set([depth])
  loading = new Promise(resolve => resolve(depth))
  game.path = [1, depth]
}

game.path = null
search(5)
const copy = best
console.log(`${best ?? "-"} ${best !== undefined ? best : "-"} ${copy} ${game.path}`, "is " + (best || "unknown"))
console.log(label + 1, `${label}`)
for (const item of chosen ?? []) console.log(item)
if (loading) console.log(await loading)

function nearest() {
  let found: number[] | null = null
  ;[[3, 4]].forEach(place => (found = place))
  return found
}
console.log(`at ${nearest()}`)

export {}
