import fc from "fast-check"
import { beforeAll, expect, test } from "vitest"
import { play } from "../support/play"
import { linesOf } from "./lines"

const [COLS, ROWS, TILE_WIDTH, TILE_HEIGHT, MAP_X, MAP_Y] = [9, 7, 8, 6, -10, 4]
const [SOLID, ONE_WAY] = [1, 2]
const [cells] = fc.sample(
  fc.array(fc.constantFrom(0, 0, 0, 0, 0, SOLID, ONE_WAY), { minLength: COLS * ROWS, maxLength: COLS * ROWS }),
  { seed: 1, numRuns: 1, unbiased: true },
)
const quarters = (min: number, max: number) => fc.integer({ min: min * 4, max: max * 4 }).map(count => count / 4)
const speed = fc.oneof(quarters(-9, 9), quarters(-200, 200), fc.constant(0))
const moves = fc.sample(
  fc.tuple(quarters(-25, 70), quarters(-10, 55), quarters(1, 12), quarters(1, 12), speed, speed),
  { seed: 2, numRuns: 300, unbiased: true },
)

const source = `
import { Body, Rect, setup, shapes, Side, Sprite, TileFlag, TileFlags, Tilemap, Walls } from "handcart"
const CELLS = hex\`${Buffer.from(cells).toString("hex")}\`
const MOVES = hex\`${Buffer.from(Float32Array.from(moves.flat()).buffer).toString("hex")}\`
const scene = await setup()
const map = new Tilemap(shapes.tilesetColors(${TILE_WIDTH}, ${TILE_HEIGHT}, [1, 2]), ${COLS}, ${ROWS})
map.move(${MAP_X}, ${MAP_Y})
const boxes: Rect[] = []
const platforms: Rect[] = []
for (let ty = 0; ty < map.rows; ty++)
  for (let tx = 0; tx < map.cols; tx++) {
    const tile = CELLS[ty * map.cols + tx]
    map.setTile(tx, ty, tile)
    const box = new Rect(map.x + tx * ${TILE_WIDTH}, map.y + ty * ${TILE_HEIGHT}, ${TILE_WIDTH}, ${TILE_HEIGHT})
    if (tile === ${SOLID}) boxes.push(box)
    if (tile === ${ONE_WAY}) platforms.push(box)
  }
const tiles = new Walls({ map, tileFlags: new TileFlags({ ${SOLID}: TileFlag.Solid, ${ONE_WAY}: TileFlag.OneWay }) })
const listed = new Walls({ boxes, platforms })
for (let at = 0; at < MOVES.length; at += 24) {
  const [x, y, width, height, dx, dy] = [0, 4, 8, 12, 16, 20].map(offset => MOVES.getAt(at + offset, "f32"))
  console.log("touches", tiles.touches(new Rect(x, y, width, height), TileFlag.Solid))
  for (const walls of [tiles, listed]) {
    const rect = new Rect(x, y, width, height)
    const hit = walls.move(rect, dx, dy)
    console.log(walls === tiles ? "tiles" : "boxes", rect.x, rect.y, hit)
  }
  await scene.refresh()
}

const thin = new Rect(0.1, 0, 0.7, 0.7)
const room = new Walls({ boxes: [new Rect(10.3, -5, 0.1, 50)], bounds: new Rect(-20, -20, 100, 30) })
for (let push = 0; push < 50; push++) room.move(thin, 0.3, 0.1)
console.log("rounding", thin.right.toFixed(2), thin.y.toFixed(2), room.move(thin, -1e9, 1e9), thin.x, thin.bottom)

const sprite = new Sprite(shapes.rect(16, 16, 1), 50, 100)
sprite.anchorX = 0.5
sprite.anchorY = 1
const stage = new Walls({ boxes: [new Rect(0, 100, 200, 8), new Rect(70, 0, 8, 100)], platforms: [new Rect(0, 80, 70, 4)] })
const hero = new Body(sprite, stage, { width: 10, height: 12, gravity: 0.5 })
function report() {
  console.log("body", sprite.x, sprite.y, hero.grounded)
}
function run(frames: number) {
  while (frames-- > 0) hero.tick()
  report()
}
console.log("hitbox", hero.x, hero.y)
run(1)
console.log("jumps", hero.jump(6), hero.jump(6))
run(40)
hero.drop()
run(40)
hero.vx = 50
console.log("sides", hero.tick() === (Side.Right | Side.Bottom), hero.vx)
report()

const a = new Rect(0, 0, 10, 10)
const show = (rect?: Rect) => console.log("rect", rect ? [rect.x, rect.y, rect.width, rect.height].join() : "none")
show(a.union(new Rect(20, -5, 5, 5)))
show(a.intersection(new Rect(6, -5, 10, 7)))
show(a.intersection(new Rect(10, 0, 5, 5)))
show(a.intersection(new Rect(5, 5, 0, 0)))
show(a.inflated(4, -2))
a.keepInside({ x: 20, y: 20, width: 30, height: 4 })
show(a)
console.log("contains", a.containsPoint(20, 17), a.containsPoint(30, 17), a.contains(a), a.contains(a.inflated(1, 0)))

const other = new Sprite(shapes.rect(4, 4, 1), 73.9, 100)
console.log("sprites", sprite.overlaps(other), sprite.overlaps(other, 1), other.overlaps(new Rect(78, 100, 5, 5)))
other.move(66, 94)
console.log("sprites", sprite.near(other, 5), sprite.near(other, 5.1))
`

const wallsOf = (tile: number) =>
  cells.flatMap((cell, index) =>
    cell === tile ? [[MAP_X + (index % COLS) * TILE_WIDTH, MAP_Y + Math.floor(index / COLS) * TILE_HEIGHT]] : [],
  )
const overlaps = ([x, y, width, height]: number[], [left, top]: number[]) =>
  x < left + TILE_WIDTH && left < x + width && y < top + TILE_HEIGHT && top < y + height

/** The same move in steps of a quarter pixel, each of which is refused if it enters a wall. */
function creep([x, y, width, height, dx, dy]: number[]) {
  let rect = [x, y, width, height]
  let hit = 0
  for (const [axis, distance] of [dx, dy].entries()) {
    const walls = [...wallsOf(SOLID), ...(axis === 1 && distance > 0 ? wallsOf(ONE_WAY) : [])]
    const start = rect
    for (let left = Math.abs(distance); left > 0; left -= 0.25) {
      const next = rect.with(axis, rect[axis] + Math.sign(distance) / 4)
      if (walls.some(wall => overlaps(next, wall) && !overlaps(start, wall))) {
        hit |= (distance > 0 ? 2 : 1) << (2 * axis)
        break
      }
      rect = next
    }
  }
  return `${rect[0]} ${rect[1]} ${hit}`
}

let lines: ReturnType<typeof linesOf>
beforeAll(async () => {
  lines = linesOf((await play({ source, board: "picosystem", allowsLongLoops: true })).runToEnd().log)
}, 120_000)

test.each(["tiles", "boxes"])("a move against %s ends where creeping would, at any speed", kind => {
  expect(lines(kind)).toEqual(moves.map(creep))
  expect(new Set(lines(kind).map(line => line.split(" ")[2])).size).toBeGreaterThan(4)
})

test("a box touches the tiles that it overlaps", () => {
  expect(lines("touches")).toEqual(moves.map(move => String(wallsOf(SOLID).some(wall => overlaps(move, wall)))))
})

test("rounding lets nothing seep into a wall or stick to it, and bounds hold at any speed", () => {
  expect(lines("rounding")).toEqual(["10.30 5.00 9 -20 10"])
})

test("a body stands, jumps up through a platform, drops through it, and stops at a wall", () => {
  expect(lines("hitbox")).toEqual(["45 88"])
  expect(lines("jumps")).toEqual(["true false"])
  expect(lines("body")).toEqual(["50 100 true", "50 80 true", "50 100 true", "65 100 true"])
  expect(lines("sides")).toEqual(["true 0"])
})

test("rectangles combine as pygame's do", () => {
  expect(lines("rect")).toEqual(["0,-5,25,15", "6,0,4,2", "none", "none", "-2,1,14,8", "20,17,10,10"])
  expect(lines("contains")).toEqual(["true false true false"])
})

test("sprites that touch overlap, and near is strict", () => {
  expect(lines("sprites")).toEqual(["true false false", "false true"])
})
