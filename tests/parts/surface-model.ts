/** FrameBuffer's rules, a pixel at a time. */
export class SurfaceModel {
  readonly pixels: Uint8Array

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.pixels = new Uint8Array(width * height)
  }

  static from(data: number[], width: number, height: number, horizontal: boolean) {
    const surface = new SurfaceModel(width, height)
    surface.each((x, y) => {
      const bits = horizontal
        ? data[y * Math.ceil(width / 8) + (x >> 3)] >> (7 - (x & 7))
        : data[(y >> 3) * width + x] >> (y & 7)
      surface.setPixel(x, y, bits & 1)
    })
    return surface
  }

  pixel(x: number, y: number) {
    return x >= 0 && y >= 0 && x < this.width && y < this.height ? this.pixels[y * this.width + x] : undefined
  }

  setPixel(x: number, y: number, color: number) {
    if (this.pixel(x, y) !== undefined) this.pixels[y * this.width + x] = color ? 1 : 0
  }

  fill(color: number) {
    this.fillRect(0, 0, this.width, this.height, color)
  }

  fillRect(left: number, top: number, width: number, height: number, color: number) {
    for (let y = top; y < top + height; y++) for (let x = left; x < left + width; x++) this.setPixel(x, y, color)
  }

  hline(x: number, y: number, width: number, color: number) {
    this.fillRect(x, y, width, 1, color)
  }

  vline(x: number, y: number, height: number, color: number) {
    this.fillRect(x, y, 1, height, color)
  }

  rect(x: number, y: number, width: number, height: number, color: number) {
    for (const row of [y, y + height - 1]) this.hline(x, row, width, color)
    for (const column of [x, x + width - 1]) this.vline(column, y, height, color)
  }

  /** The nearest pixel to the ideal line at each step, with halves rounded toward the end. */
  line(x1: number, y1: number, x2: number, y2: number, color: number) {
    const steps = Math.max(Math.abs(x2 - x1), Math.abs(y2 - y1), 1)
    const at = (from: number, to: number, i: number) =>
      from + Math.sign(to - from) * Math.round((Math.abs(to - from) * i) / steps)
    for (let i = 0; i <= steps; i++) this.setPixel(at(x1, x2, i), at(y1, y2, i), color)
  }

  scroll(dx: number, dy: number) {
    this.blit(this, dx, dy)
  }

  blit(source: SurfaceModel, left: number, top: number, key?: number) {
    const before = source.pixels.slice()
    source.each((x, y) => {
      const color = before[y * source.width + x]
      if (color !== key) this.setPixel(left + x, top + y, color)
    })
  }

  private each(visit: (x: number, y: number) => void) {
    for (let y = 0; y < this.height; y++) for (let x = 0; x < this.width; x++) visit(x, y)
  }
}
