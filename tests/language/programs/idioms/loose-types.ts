/* eslint-disable @typescript-eslint/no-explicit-any */
function shorten<T extends { length: number }>(thing: T) {
  thing.length--
  return thing.length
}
class Snake {
  length = 4
}
const parsed = JSON.parse("[1, 2, 3]")
parsed.length = 1
console.log(shorten([1, 2, 3]), shorten(new Snake()), parsed)

function bump(cells: Record<number, number>) {
  cells[1] += 300
  return cells[0] + cells[1]
}
console.log(bump([1, 2]), bump(new Uint8Array([1, 2])), bump({ 0: 1, 1: 2 }))

class Ball {
  private half = 1
  get x() {
    return this.half * 2
  }
  set x(x) {
    this.half = x / 2
  }
}
function nudge(target: Record<string, any>, key: string) {
  target[key] += 2
  ;(ball as unknown as Record<string, number>)[key] *= 3
}
const ball = new Ball()
nudge(ball, "x")
console.log(ball.x)

for (const thing of [ball, new Uint8Array(2), [1, 2]]) {
  const record = thing as unknown as Record<string, number>
  const key = thing === ball ? "x" : "1"
  record[key] += 300
  console.log(record[key])
}

export {}
