// A lamp for each button that the board has, and a dot that follows the stick.
import { Button, type Buttons, type Scene, SceneLabel, screen, shapes, Sprite, tone } from "handcart"
import { CHARACTER, inColumns, ink, LINE, MARGIN, roomy, WHITE } from "./layout"

const KEYS = [
  { button: Button.Up, name: "UP", sign: "^", hz: 523 },
  { button: Button.Down, name: "DOWN", sign: "v", hz: 587 },
  { button: Button.Left, name: "LEFT", sign: "<", hz: 659 },
  { button: Button.Right, name: "RIGHT", sign: ">", hz: 698 },
  { button: Button.A, name: "A", sign: "A", hz: 784 },
  { button: Button.B, name: "B", sign: "B", hz: 880 },
  { button: Button.X, name: "X", sign: "X", hz: 988 },
  { button: Button.Y, name: "Y", sign: "Y", hz: 1047 },
  { button: Button.Start, name: "START", sign: "+", hz: 1175 },
  { button: Button.Select, name: "SELECT", sign: "-", hz: 1319 },
]
type Key = (typeof KEYS)[number]

const TONE_MS = 80
const ROW_HEIGHT = 26
const BOX = roomy ? 51 : screen.height >= 64 ? 25 : 15
const TOP = roomy ? 80 : screen.height - BOX - (screen.mono ? 3 : 8)
const BOX_LEFT = screen.width - MARGIN - BOX
const DOT = roomy ? 7 : 3
const REACH = (BOX - DOT) / 2 - 1

const LAMP_WIDTH = roomy ? 24 : CHARACTER - 1
const LAMP_HEIGHT = roomy ? 8 : 3
/** The frames of a lamp: never pressed, pressed before, and down now. Mono shows only the last. */
const LAMP = shapes.tilesetColors(LAMP_WIDTH, LAMP_HEIGHT, [
  screen.mono ? 0 : ink(60, 60, 60),
  screen.mono ? 0 : ink(0, 120, 40),
  ink(255, 255, 0),
])
enum Lamp {
  Untried = 1,
  Tried,
  Down,
}

export class Pad {
  private readonly lamps: { key: Key; sprite: Sprite }[] = []
  private readonly dot: Sprite

  constructor(
    scene: Scene,
    private readonly buttons: Buttons,
  ) {
    const keys = KEYS.filter(key => buttons.has(key.button))
    const perRow = roomy ? Math.max(4, Math.ceil(keys.length / 2)) : keys.length
    const columns = Math.max(1, Math.min(roomy ? 8 : 2, Math.floor((BOX_LEFT - MARGIN) / CHARACTER / perRow)))
    let y = roomy ? TOP : TOP + ((BOX - LINE - LAMP_HEIGHT) >> 1)
    for (let first = 0; first < keys.length; first += perRow, y += ROW_HEIGHT) {
      const row = keys.slice(first, first + perRow)
      const names = row.map(key => (roomy ? key.name.slice(0, columns - 1) : key.sign))
      new SceneLabel(scene, MARGIN, y, WHITE).set(inColumns(names, columns))
      for (let i = 0; i < row.length; i++) {
        const sprite = scene.add(new Sprite(LAMP, MARGIN + i * columns * CHARACTER, y + LINE))
        sprite.frame = Lamp.Untried
        this.lamps.push({ key: row[i], sprite })
      }
    }

    scene.add(new Sprite(shapes.rect(BOX, BOX, ink(120, 120, 120)), BOX_LEFT, TOP))
    scene.add(new Sprite(shapes.rect(BOX - 2, BOX - 2, 0), BOX_LEFT + 1, TOP + 1))
    this.dot = scene.add(new Sprite(shapes.circle(DOT, ink(255, 255, 0))))
  }

  tick(): void {
    const { buttons } = this
    for (const { key, sprite } of this.lamps) {
      if (buttons.justPressed(key.button)) {
        sprite.frame = Lamp.Down
        tone(key.hz, TONE_MS)
        console.log(`${key.name} down`)
      } else if (buttons.justReleased(key.button)) {
        sprite.frame = Lamp.Tried
        console.log(`${key.name} up`)
      }
    }
    const offset = 1 + REACH
    this.dot.move(
      BOX_LEFT + offset + Math.round(buttons.stickX * REACH),
      TOP + offset + Math.round(buttons.stickY * REACH),
    )
  }
}
