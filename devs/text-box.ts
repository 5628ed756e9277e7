import type { Color } from "./color"
import { Layer } from "./render/layer"
import { type Look, NOTHING } from "./render/look"
import { TextLook } from "./render/text"
import type { Scene } from "./scene"

const MARGIN = 6

/** A box for dialog, which adds itself to the scene and is unseen until `show`. Its margin is 6 and a line is 12. */
export class TextBox extends Layer {
  readonly width: number
  readonly height: number
  private lines: string[] = []

  constructor(
    scene: Scene,
    x: number,
    y: number,
    width: number,
    height: number,
    private readonly color: Color,
    private readonly background: Color,
  ) {
    super(x, y)
    this.width = Math.floor(width)
    this.height = Math.floor(height)
    this.visible = false
    scene.add(this, { fixed: true })
  }

  /** Shows the box with these lines. Letters that would stick out of it are left out. */
  show(lines: string[]): void {
    this.visible = true
    if (lines.length === this.lines.length && lines.every((line, row) => line === this.lines[row])) return
    this.lines = lines.slice()
    this.noteRestyle()
  }

  hide(): void {
    this.visible = false
  }

  /** @internal */
  restyle(): Look {
    if (!(this.width > 0 && this.height > 0)) return NOTHING
    return new TextLook(this.width, this.height, MARGIN, this.lines, this.color, this.background)
  }
}
