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
for (const step of nearest() ?? []) console.log(`${nearest() ?? "nowhere"} ${step}`)

enum Side {
  Left,
  Right,
}
type Reward = { kind: "coins"; value: number } | { kind: "title"; value: string }
const hero = { side: Side.Left as Side, slots: [0] as (number | string)[], bag: [1] as number[] | Set<number> }
let reward: Reward = { kind: "title", value: "Sir" }
let targets: number[] | Set<number> = [1]
let inferred = null

function turn() {
  hero.side = Side.Right
  hero.slots[0] = 1 / 3
  hero.bag = targets = new Set([4, 5])
  reward = { kind: "coins", value: 1 / 7 }
  inferred = 2 / 3
}

hero.side = Side.Left
hero.slots[0] = "sword"
hero.bag = [2]
turn()
const [held] = hero.slots
console.log({ [hero.side]: 1 }, { [Side.Left]: 2 }, hero.slots[0] + 1, `${held}`, held + 1, reward.value + 1)
console.log([...hero.bag], [...targets], `${inferred ?? "-"}`)

// What the checker has ruled out is no ground for a refusal.
const chest: { loot: { gold: number } | number[] } = { loot: { gold: 1 } }
if (!Array.isArray(chest.loot)) console.log(++chest.loot.gold)

// Any function fits `() => void`, and any promise fits `{}`.
let open!: (coins: number) => void
const opened = new Promise<number>(resolve => (open = resolve))
async function play(scene: () => void) {
  await scene()
  console.log("played")
}
const playing = play(async () => console.log("found", await opened))
console.log("opening")
open(3)
await playing
const anything: NonNullable<unknown> = opened
console.log(await anything)

export {}
