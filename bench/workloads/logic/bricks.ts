// Four balls knock bricks out of a wall, and a paddle follows the lowest of them.
import { sleep } from "@devicescript/core"

const WIDTH = 160
const HEIGHT = 128
const FRAMES = 40

class Box {
  constructor(
    public x: number,
    public y: number,
    public width: number,
    public height: number,
  ) {}

  right(): number {
    return this.x + this.width
  }

  bottom(): number {
    return this.y + this.height
  }

  middle(): number {
    return this.x + this.width / 2
  }

  touches(other: Box): boolean {
    return this.y < other.bottom() && other.y < this.bottom() && this.x < other.right() && other.x < this.right()
  }
}

class Brick extends Box {
  constructor(
    col: number,
    row: number,
    public strength: number,
  ) {
    super(col * 20, 16 + row * 8, 19, 7)
  }
}

class Ball extends Box {
  constructor(
    x: number,
    public dx: number,
    public dy: number,
  ) {
    super(x, 70, 4, 4)
  }

  fly(): void {
    this.x += this.dx
    this.y += this.dy
    if (this.x < 0) this.dx = Math.abs(this.dx)
    if (this.right() > WIDTH) this.dx = -Math.abs(this.dx)
    if (this.y < 0) this.dy = Math.abs(this.dy)
  }
}

function limit(value: number, most: number): number {
  return Math.max(-most, Math.min(most, value))
}

const paddle = new Box(64, HEIGHT - 12, 32, 4)
const balls = [new Ball(20, 2.5, -4), new Ball(60, -1.5, -5), new Ball(100, 3, 4.5), new Ball(140, -2, -3.5)]
let bricks: Brick[] = []
for (let row = 0; row < 3; row++) for (let col = 0; col < 8; col++) bricks.push(new Brick(col, row, 3 - row))
let score = 0
let misses = 0

function steerPaddle(): void {
  let lowest = balls[0]
  for (const ball of balls) if (ball.y > lowest.y) lowest = ball
  paddle.x += limit(lowest.middle() - paddle.middle(), 6)
}

function moveBall(ball: Ball): void {
  ball.fly()
  const hit = bricks.find(brick => brick.touches(ball))
  if (hit) {
    ball.dy = -ball.dy
    hit.strength--
    score += 10
    bricks = bricks.filter(brick => brick.strength > 0)
  } else if (ball.touches(paddle)) {
    ball.dy = -Math.abs(ball.dy)
    ball.dx = limit(ball.dx + (ball.middle() - paddle.middle()) / 8, 4)
  } else if (ball.y > HEIGHT) {
    ball.y = 70
    misses++
  }
}

for (let frame = 0; frame < FRAMES; frame++) {
  steerPaddle()
  for (const ball of balls) moveBall(ball)
  await sleep(0)
}
console.log(`score ${score}, misses ${misses}, bricks ${bricks.length}, paddle ${Math.floor(paddle.x)}`)
