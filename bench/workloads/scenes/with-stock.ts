// The baseline: DeviceScript's own ST7789 driver on a PicoPad, with a 4-bit frame buffer that is redrawn every frame.
// Its 4-bit drawImage loses rows and its blit is slow, so pixels are copied between 1-bit views of the same bytes.
import { gpio, GPIOMode, sleep } from "@devicescript/core"
import { ST7789Driver } from "@devicescript/drivers"
import { Image } from "@devicescript/graphics"
import { spi } from "@devicescript/spi"
import { Art, BALL, colorAt, COLORS, STATUS_BAR, TILE, TILES } from "./art"
import { HEIGHT, Plan, STATUS_AT, tileAt, WIDTH, World } from "./world"

const DEPTH = 4

class Picture {
  readonly pixels: Image
  readonly bits: Image

  constructor(width: number, height: number) {
    // A column of 4-bit pixels is padded to whole words.
    const padded = (height + 7) & ~7
    const bytes = Buffer.alloc((width * padded) >> 1)
    this.pixels = Image.alloc(width, height, DEPTH, bytes)
    this.bits = Image.alloc(width, padded * DEPTH, 1, bytes)
  }
}

interface Stamp {
  bits: Image
  mask: Image
}

async function stampsOf(art: Art): Promise<Stamp[]> {
  const stamps: Stamp[] = []
  for (let frame = 0; frame < art.frames; frame++) {
    const { pixels, bits } = new Picture(art.width, art.height)
    const mask = Image.alloc(art.width, art.height, 1)
    for (let x = 0; x < art.width; x++) {
      for (let y = 0; y < art.height; y++) {
        const color = colorAt(art, frame, x, y)
        pixels.set(x, y, color)
        mask.set(x, y, color === 0 ? 0 : 1)
      }
      await sleep(0)
    }
    stamps.push({ bits, mask })
  }
  return stamps
}

async function startDisplay(image: Image): Promise<ST7789Driver> {
  spi.configure({ sck: gpio(18), mosi: gpio(19), hz: 62_500_000, mode: 3 })
  const display = new ST7789Driver(image, { cs: gpio(21), dc: gpio(17), reset: gpio(20) })
  for (let i = 0; i < COLORS.length; i++) display.palette.setAt(i, COLORS[i])
  await display.init()
  gpio(16).setMode(GPIOMode.OutputHigh)
  return display
}

function stamp(screen: Picture, { bits, mask }: Stamp, x: number, y: number): void {
  screen.pixels.drawTransparentImage(mask, x, y, 0)
  screen.bits.drawTransparentImage(bits, x, y * DEPTH)
}

/** The benchmark ends a frame where this is called. */
function endFrame(): void {}

export async function play(plan: Plan): Promise<void> {
  const screen = new Picture(WIDTH, HEIGHT)
  const display = await startDisplay(screen.pixels)
  const world = new World(plan)
  const tiles = (await stampsOf(TILES)).map(tile => tile.bits)
  const poses = await stampsOf(BALL)
  const statusBar = (await stampsOf(STATUS_BAR))[0]
  const { cols, rows } = plan
  const map = Buffer.alloc(cols * rows)
  for (let row = 0; row < rows; row++) for (let col = 0; col < cols; col++) map[row * cols + col] = tileAt(col, row)

  const { bits } = screen
  for (;;) {
    world.advance()
    const { left, top } = world
    const firstX = -(left % TILE)
    let firstCell = Math.floor(top / TILE) * cols + Math.floor(left / TILE)
    for (let y = -(top % TILE) * DEPTH; y < HEIGHT * DEPTH; y += TILE * DEPTH) {
      let cell = firstCell
      for (let x = firstX; x < WIDTH; x += TILE) bits.drawImage(tiles[map[cell++]], x, y)
      firstCell += cols
    }
    for (const ball of world.balls) stamp(screen, poses[world.pose], ball.x - left, ball.y - top)
    stamp(screen, statusBar, STATUS_AT, STATUS_AT)
    await display.show()
    endFrame()
  }
}
