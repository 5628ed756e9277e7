// What the knight carries, the room's name, and the card that the title and the endings are shown on.
import { SceneLabel, screen, Sprite, textArt, TextBox, Tilemap } from "handcart"
import { palette } from "./art/palette"
import { tileArt, tileOf } from "./art/tiles"
import { HAS_SIDE_PANEL, TILE } from "./dungeon"
import { pack } from "./knight"
import { scene } from "./stage"

/** The size of a character. */
const CHAR_WIDTH = 6
const LINE_HEIGHT = 12

/** Hearts, keys and potions stand in three rows of five places beside the room, or in one row above it. */
const PLACES = 5
const COLUMNS = HAS_SIDE_PANEL ? PLACES : 3 * PLACES
const KEY_PLACES = HAS_SIDE_PANEL ? PLACES : 2
const PANEL_X = HAS_SIDE_PANEL ? screen.width - PLACES * TILE : 0
const shelf = scene.add(new Tilemap(tileArt, COLUMNS, (3 * PLACES) / COLUMNS), { fixed: true })
shelf.move(PANEL_X, HAS_SIDE_PANEL ? 3 * TILE : 0)
const roomName = new SceneLabel(scene, PANEL_X + 6, TILE + 2, palette.w)

const IS_SMALL = screen.height < 128
const LOGO_LINES = IS_SMALL ? 1 : 3
const CARD_LETTERS = Math.min(Math.floor(screen.width / CHAR_WIDTH) - 2, 23)
const CARD_WIDTH = (CARD_LETTERS + 2) * CHAR_WIDTH
const CARD_HEIGHT = (LOGO_LINES + 4) * LINE_HEIGHT
const CARD_Y = Math.max((screen.height - CARD_HEIGHT) / 2, 0)
const CENTER_X = (HAS_SIDE_PANEL ? PANEL_X : screen.width) / 2
const card = new TextBox(scene, CENTER_X - CARD_WIDTH / 2, CARD_Y, CARD_WIDTH, CARD_HEIGHT, palette.w, palette.k)

const logoArt = textArt(["SIR PIP"], palette.y, { scale: LOGO_LINES, background: palette.k })
const logo = scene.add(new Sprite(logoArt, CENTER_X - logoArt.width / 2, CARD_Y + 4), { fixed: true })

const shown = { hearts: -1, keys: -1, potions: -1 }

export function showPack(): void {
  if (pack.hearts === shown.hearts && pack.keys === shown.keys && pack.potions === shown.potions) return
  shown.hearts = pack.hearts
  shown.keys = pack.keys
  shown.potions = pack.potions

  const hearts = "H".repeat(pack.hearts).padEnd(PLACES, "h")
  const keys = "K".repeat(pack.keys).padEnd(KEY_PLACES, ".")
  const letters = (hearts + keys + "P".repeat(pack.potions)).padEnd(3 * PLACES, ".")
  for (let i = 0; i < letters.length; i++) shelf.setTile(i % COLUMNS, Math.floor(i / COLUMNS), tileOf(letters[i]))
}

export function showRoomName(name: string): void {
  if (!IS_SMALL) roomName.set(name)
}

/** The game's name over three centred lines. */
export function showCard(lines: string[]): void {
  logo.visible = true
  const centred = lines.map(line => line.padStart((CARD_LETTERS + line.length) >> 1))
  card.show(IS_SMALL ? ["", ...centred] : ["", "", "", ...centred])
}

export function hideCard(): void {
  logo.visible = false
  card.hide()
}
