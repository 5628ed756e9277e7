// The room that the knight is in. Doors and treasures are tiles, which cost nothing while they lie still.
import { clamp, screen, TileFlag, TileFlags, Tilemap, Walls } from "handcart"
import { LETTERS, tileArt, tileOf } from "./art/tiles"
import { COLUMNS, ROOMS, ROWS } from "./rooms"
import { scene } from "./stage"

export const TILE = 16
export const ROOM_WIDTH = COLUMNS * TILE
export const ROOM_HEIGHT = ROWS * TILE

/** The hearts stand beside the room where there is space, and otherwise above it. */
export const HAS_SIDE_PANEL = screen.width >= ROOM_WIDTH + 5 * TILE
const VIEW_WIDTH = HAS_SIDE_PANEL ? screen.width - 5 * TILE : screen.width

export const map = scene.add(new Tilemap(tileArt, COLUMNS, ROWS))
export const tileFlags = new TileFlags({})
for (const letter of "#=T~OD") tileFlags.set(tileOf(letter), TileFlag.Solid, true)
export const walls = new Walls({ map, tileFlags })

/** Its place in `ROOMS`. */
export let room = 0
/** The doors that were opened and the treasures that were taken. */
let cleared: { room: number; tx: number; ty: number }[] = []

export function resetDungeon(): void {
  cleared = []
}

/** Lays a room's tiles, and calls `spawn` for each letter that is no tile. */
export function loadRoom(index: number, spawn: (letter: string, x: number, y: number) => void): void {
  room = index
  const { rows } = ROOMS[room]
  for (let ty = 0; ty < ROWS; ty++) {
    for (let tx = 0; tx < COLUMNS; tx++) {
      const letter = rows[ty][tx]
      // A wall shows its bricks only where no other wall stands in front of it.
      const isCovered = letter === "#" && ty + 1 < ROWS && "#T".includes(rows[ty + 1][tx])
      const tile = tileOf(isCovered ? "=" : letter)
      if (tile < 0) spawn(letter, tx * TILE, ty * TILE)
      map.setTile(tx, ty, Math.max(tile, 0))
    }
  }
  for (const cell of cleared) if (cell.room === room) map.setTile(cell.tx, cell.ty, 0)
}

export function letterAt(x: number, y: number): string {
  return LETTERS[map.tile(Math.floor(x / TILE), Math.floor(y / TILE))]
}

/** Turns the tile under a point into floor, for the rest of the game. */
export function clearAt(x: number, y: number): void {
  const tx = Math.floor(x / TILE)
  const ty = Math.floor(y / TILE)
  map.setTile(tx, ty, 0)
  cleared.push({ room, tx, ty })
}

/** Shows the whole room if it fits, and otherwise the part around this point. */
export function lookAt(x: number, y: number): void {
  const top = HAS_SIDE_PANEL ? 0 : screen.height >= ROOM_HEIGHT + 2 * TILE ? 2 * TILE : TILE
  scene.setView(offsetFor(x, VIEW_WIDTH, ROOM_WIDTH), top + offsetFor(y, screen.height - top, ROOM_HEIGHT))
}

function offsetFor(position: number, view: number, size: number): number {
  return view >= size ? (view - size) >> 1 : clamp(view / 2 - position, view - size, 0)
}
