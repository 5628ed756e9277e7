// Fireworks: one loop of arithmetic on fields, with no calls for an optimiser to remove.
import { sleep } from "@devicescript/core"

const GRAVITY = 0.15
const DRAG = 0.98
const GROUND = 100

interface Spark {
  x: number
  y: number
  vx: number
  vy: number
  life: number
}

let seed = 1
function random(): number {
  seed = (seed * 75 + 74) % 65537
  return seed / 65537
}

let sparks: Spark[] = []

function explode(x: number, y: number): void {
  for (let i = 0; i < 10; i++)
    sparks.push({ x, y, vx: random() * 4 - 2, vy: random() * -3, life: 15 + Math.floor(random() * 15) })
}

let lit = 0
for (let frame = 0; frame < 60; frame++) {
  if (frame % 10 === 0) explode(40 + random() * 80, 60)
  for (const spark of sparks) {
    spark.vx *= DRAG
    spark.vy += GRAVITY
    spark.x += spark.vx
    spark.y += spark.vy
    if (spark.y > GROUND) {
      spark.y = GROUND
      spark.vy *= -0.5
    }
    spark.life--
    lit += Math.floor(spark.x) + Math.floor(spark.y)
  }
  sparks = sparks.filter(spark => spark.life > 0)
  await sleep(0)
}
console.log(`sparks ${sparks.length} ${lit}`)
