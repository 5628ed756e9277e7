// Follows the changes that churn/main.ts prints, and draws the scene anew, pixel by pixel, by the API's rules.
import { type Art, COLORS, LETTERS, SPRITES, TILESETS, UNBAKED } from "./art"

type Plot = (x: number, y: number, color: number | undefined) => void

/** Whether any of a box is on the screen. */
type Shows = (x: number, y: number, width: number, height: number) => boolean

abstract class Thing {
  x = 0
  y = 0
  visible = true
  fixed = false
  abstract draw(plot: Plot, shows: Shows): void
}

const widthOf = (art: Art) => art.rows[0].length / art.frames

function drawFrame(art: Art, frame: number, plot: Plot) {
  const width = widthOf(art)
  art.rows.forEach((row, y) => {
    for (let x = 0; x < width; x++) plot(x, y, COLORS[row[frame * width + x]])
  })
}

class SpriteThing extends Thing {
  frame = 0
  flipX = false
  flipY = false
  flash: number | null = null
  anchorX = 0
  anchorY = 0

  constructor(public art: number) {
    super()
  }

  draw(plot: Plot) {
    const art = SPRITES[this.art] ?? UNBAKED
    const [width, height] = [widthOf(art), art.rows.length]
    drawFrame(art, ((this.frame % art.frames) + art.frames) % art.frames, (x, y, color) =>
      plot(
        (this.flipX ? width - 1 - x : x) - Math.floor(this.anchorX * width),
        (this.flipY ? height - 1 - y : y) - Math.floor(this.anchorY * height),
        color === undefined ? undefined : (this.flash ?? color),
      ),
    )
  }
}

class MapThing extends Thing {
  cells: number[][]

  constructor(
    private art: Art,
    cols: number,
    rows: number,
  ) {
    super()
    this.cells = Array.from({ length: rows }, () => Array(cols).fill(0))
  }

  draw(plot: Plot, shows: Shows) {
    const [width, height] = [widthOf(this.art), this.art.rows.length]
    this.cells.forEach((row, ty) =>
      row.forEach((value, tx) => {
        if (value < this.art.frames && shows(tx * width, ty * height, width, height))
          drawFrame(this.art, value, (x, y, c) => plot(tx * width + x, ty * height + y, c))
      }),
    )
  }
}

class TextThing extends Thing {
  lines = [""]
  fixed = true

  constructor(
    private inked: (letter: string, x: number, y: number) => boolean,
    private ink: number,
    private paper: number | null,
    private box?: { width: number; height: number },
  ) {
    super()
  }

  draw(plot: Plot) {
    const { width, height } = this.box ?? { width: this.lines[0].length * 6, height: 12 }
    const margin = this.box ? 6 : 0
    for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) plot(x, y, this.paper ?? undefined)
    this.lines.forEach((line, row) =>
      [...line].forEach((letter, column) => {
        const [left, top] = [margin + column * 6, margin + row * 12]
        if (left + 6 > width || top + 12 > height) return
        for (let y = 0; y < 12; y++)
          for (let x = 0; x < 6; x++) if (this.inked(letter, x, y)) plot(left + x, top + y, this.ink)
      }),
    )
  }
}

export class Redraw {
  private things: Thing[] = []
  private order: Thing[] = []
  private view = [0, 0]
  private background = 0

  /** `specimen` is a picture with LETTERS in its corner. */
  constructor(
    private width: number,
    private height: number,
    private mono: boolean,
    private specimen: Uint16Array,
  ) {}

  private inked = (letter: string, x: number, y: number) =>
    this.specimen[y * this.width + LETTERS.indexOf(letter) * 6 + x] !== 0

  apply(line: string) {
    const [verb, a, b, c, d, e, f] = JSON.parse(line)
    const thing = this.things[a]
    const addText = (text: TextThing) => {
      this.things.push(Object.assign(text, { x: a, y: b }))
      this.order.push(text)
    }
    if (verb === "add" || verb === "remove") this.order = this.order.filter(other => other !== thing)
    if (verb === "add") this.order.push(Object.assign(thing, { fixed: b }))
    else if (verb === "sprite") this.things.push(new SpriteThing(a))
    else if (verb === "map") this.things.push(new MapThing(TILESETS[a], b, c))
    else if (verb === "label") addText(new TextThing(this.inked, c, d))
    else if (verb === "box")
      addText(Object.assign(new TextThing(this.inked, e, f, { width: c, height: d }), { visible: false }))
    else if (verb === "set") Object.assign(thing, b)
    else if (verb === "line") (thing as TextThing).lines[b] = c
    else if (verb === "fill") (thing as MapThing).cells.forEach(row => row.fill(b))
    else if (verb === "tile" && (thing as MapThing).cells[c]?.[b] !== undefined) (thing as MapThing).cells[c][b] = d
    else if (verb === "view") this.view = [a, b]
    else if (verb === "background") this.background = a
  }

  picture() {
    const { width, height } = this
    const picture = new Uint16Array(width * height).fill(this.background)
    for (const thing of this.order.filter(thing => thing.visible)) {
      const left = Math.floor(thing.x) + (thing.fixed ? 0 : this.view[0])
      const top = Math.floor(thing.y) + (thing.fixed ? 0 : this.view[1])
      const shows: Shows = (x, y, w, h) => left + x + w > 0 && top + y + h > 0 && left + x < width && top + y < height
      thing.draw((x, y, color) => {
        if (color !== undefined && shows(x, y, 1, 1)) picture[(top + y) * width + left + x] = color
      }, shows)
    }
    return this.mono ? picture.map(color => (color & 0x8410 ? 0xffff : 0)) : picture
  }
}

/** Where two pictures differ, in words, or "" if nowhere. */
export function difference(actual: Uint16Array, expected: Uint16Array, width: number) {
  const wrong: number[] = []
  for (let at = 0; at < actual.length; at++) if (actual[at] !== expected[at]) wrong.push(at)
  const place = (at: number) => `${at % width},${Math.floor(at / width)}`
  return wrong.length ? `${wrong.length} wrong pixels from ${place(wrong[0])} to ${place(wrong.at(-1)!)}` : ""
}
