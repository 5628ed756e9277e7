import { Bitmap, Clock, rgb565, setup, Sprite, Tilemap } from "handcart"
import { type Art, BALL, colorAt, COLORS, STATUS_BAR, TILES } from "./art"
import { type Plan, STATUS_AT, tileAt, World } from "./world"

/** @bake */
function bitmapOf(art: Art): Bitmap {
  const pixels: number[] = []
  for (let y = 0; y < art.height; y++)
    for (let frame = 0; frame < art.frames; frame++)
      for (let x = 0; x < art.width; x++) pixels.push(colorAt(art, frame, x, y))
  const palette = COLORS.map(color => rgb565(color >> 16, (color >> 8) & 0xff, color & 0xff))
  const transparent = art.isRound ? 0 : undefined
  return new Bitmap(pixels, art.width, art.height, { palette, frames: art.frames, transparent })
}

export async function play(plan: Plan): Promise<void> {
  const scene = await setup()
  const clock = new Clock(30)
  const world = new World(plan)

  const map = scene.add(new Tilemap(bitmapOf(TILES), plan.cols, plan.rows))
  for (let row = 0; row < plan.rows; row++)
    for (let col = 0; col < plan.cols; col++) map.setTile(col, row, tileAt(col, row))
  const ball = bitmapOf(BALL)
  const sprites = world.balls.map(() => scene.add(new Sprite(ball)))
  scene.add(new Sprite(bitmapOf(STATUS_BAR), STATUS_AT, STATUS_AT), { fixed: true })

  for (;;) {
    world.advance()
    scene.setView(-world.left, -world.top)
    for (let i = 0; i < sprites.length; i++) {
      const { x, y } = world.balls[i]
      sprites[i].move(x, y)
      sprites[i].frame = world.pose
    }
    await scene.refresh()
    await clock.tick()
  }
}
