let open!: () => void
const gate = new Promise<void>(resolve => (open = resolve))
const heard: string[] = []
async function cutscene(...values: number[]) {
  await gate
  heard.push(`cutscene ${values}`)
}
const jingle = async () => void heard.push(`jingle ${await gate}`)

let listeners: ((a: number, b: number) => void)[] = [cutscene, jingle]
listeners = listeners.filter(listener => listener !== jingle)
for (const listener of listeners) listener(1, 2)
const queued: (() => void)[] = []
const byKey = new Map<string, () => void>()
queued.push(jingle, async () => await cutscene(7), cutscene)
byKey.set("A", cutscene)
queued.splice(queued.indexOf(jingle), 1)
for (const action of [...queued.filter(action => action !== cutscene), ...byKey.values()]) action()
const playing = (scene: number) => async () => await cutscene(scene)
const onStart: () => void = playing(8)
onStart()
const menu: { onPick: () => void; onBack(): void } = {
  onPick: cutscene,
  async onBack() {
    await cutscene(9)
  },
}
menu.onPick()
menu.onBack()

class Enemy {
  hp = 5
  hit(damage: number) {
    this.hp -= damage
  }
}
class Boss extends Enemy {
  override async hit(damage: number) {
    await cutscene(this.hp, damage)
  }
}
for (const enemy of [new Enemy(), new Boss()] as Enemy[]) enemy.hit(3)
console.log(heard.length)

async function fail(): Promise<number> {
  await gate
  throw new Error("lost")
}
async function handOn() {
  try {
    return fail()
  } catch {
    return 1
  } finally {
    open()
  }
}
console.log(await handOn().catch(() => "not caught within"))
await new Boss().hit(4)
console.log(heard.sort().join())

let release = () => {}
// eslint-disable-next-line @typescript-eslint/no-unsafe-function-type -- games do write this
const loose: Function[] = [async () => new Promise<void>(resolve => (release = resolve)), async () => 7]
loose[0]()
console.log("not held up", await loose[1]())
release()

export {}
