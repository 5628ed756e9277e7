import { Button, Buttons, Clock, setup, shapes, Sprite } from "handcart"
import { Enemy } from "./enemy"

const speed = 1.5
const scene = await setup()
const [buttons, clock] = [new Buttons(), new Clock(30)]
const hero = scene.add(new Sprite(shapes.rect(8, 8, 0xffff), 40, 40))
const enemies = [new Enemy("slime"), new Enemy("bat")]

const greeters: (() => void)[] = []
for (let i = 0; i < 3; i++) {
  greeters.push(() => {
    console.log(`hello ${i}`)
  })
}
greeters[1]()

function risky(depth: number): void {
  const excuse = `too deep at ${depth}`
  if (depth > 1) throw new Error(excuse)
}

try {
  risky(2)
} catch {
  console.log("caught")
}

for (let i = 0; ; i++) {
  // The frame's work.
  buttons.poll()
  const hits = enemies[1].hurt(i)
  hero.x += speed
  if (buttons.isPressed(Button.A)) risky(hits)
  await scene.refresh()
  await clock.tick()
}
