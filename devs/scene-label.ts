import { isMono } from "#board"
import { MAX_IMAGE_PIXELS } from "#drivers/natives"
import type { Color } from "./color"
import { fillRect, useSurface } from "./render/canvas"
import { damageLayer } from "./render/damage"
import { GLYPH_HEIGHT, GLYPH_WIDTH } from "./render/font"
import { across, along, columnBytes, PIXEL_SHIFT } from "./render/format"
import { Layer } from "./render/layer"
import { type Look, NOTHING, PictureLook } from "./render/look"
import { Surface } from "./render/surface"
import { drawText, TextLook } from "./render/text"
import type { Scene } from "./scene"

/** A label on a background is kept as a picture, since it is repainted whenever the view scrolls. */
interface Picture {
  look: Look
  surface: Surface
  text: string
}

/** One line of text, added as a fixed layer. A character is 6x12; the background covers just the text. */
export class SceneLabel extends Layer {
  private text = ""
  private picture: Picture | undefined = undefined

  constructor(
    scene: Scene,
    x: number,
    y: number,
    private readonly color: Color,
    private readonly background?: Color,
  ) {
    super(x, y)
    scene.add(this, { fixed: true })
  }

  /** Shows this text. Setting the same text again costs nothing, and an empty one draws nothing. */
  set(text: string): void {
    if (text === this.text) return
    this.text = text
    this.noteRestyle()
  }

  /** @internal */
  restyle(): Look {
    const { text, color, background } = this
    const width = text.length * GLYPH_WIDTH
    if (this.picture?.text.length !== text.length) this.picture = undefined
    if (width === 0) return NOTHING
    if (isMono || background === undefined || (width * GLYPH_HEIGHT) << PIXEL_SHIFT > MAX_IMAGE_PIXELS)
      return new TextLook(width, GLYPH_HEIGHT, 0, [text], color, background)

    const { picture } = this
    if (!picture) {
      this.picture = makePicture(text, width)
      this.redraw(this.picture, 0, text.length, background)
      return this.picture.look
    }
    let first = 0
    let end = text.length
    while (first < end && text.charCodeAt(first) === picture.text.charCodeAt(first)) first++
    while (first < end && text.charCodeAt(end - 1) === picture.text.charCodeAt(end - 1)) end--
    picture.text = text
    this.redraw(picture, first, end, background)
    const x = first * GLYPH_WIDTH
    const changed = (end - first) * GLYPH_WIDTH
    damageLayer(this, along(x, 0), across(x, 0), along(changed, GLYPH_HEIGHT), across(changed, GLYPH_HEIGHT))
    return picture.look
  }

  private redraw(picture: Picture, first: number, end: number, background: Color): void {
    const x = first * GLYPH_WIDTH
    const width = (end - first) * GLYPH_WIDTH
    useSurface(picture.surface)
    fillRect(along(x, 0), across(x, 0), along(width, GLYPH_HEIGHT), across(width, GLYPH_HEIGHT), background)
    drawText(picture.text, first, end, 0, 0, this.color)
  }
}

function makePicture(text: string, width: number): Picture {
  const columns = along(width, GLYPH_HEIGHT)
  const rows = across(width, GLYPH_HEIGHT)
  const data = Buffer.alloc(columns * columnBytes(rows))
  return {
    look: new PictureLook(columns, rows, data, undefined),
    surface: new Surface(data, 0).resize(columns, rows),
    text,
  }
}
