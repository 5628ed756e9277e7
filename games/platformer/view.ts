import { camera, cls, fillp, flr, map, pal, print, rectfill, spr } from "handcart/pico8"
import { Sprite } from "./cart"
import { type Place, ROWS } from "./places"

const CHECKERS = 0b0101_1010_0101_1010
/** The colour in which the cart has the hill. */
const HILL_COLOR = 3
/** For each colour, the next darker one. */
const DARKER = [0, 0, 1, 1, 2, 1, 13, 6, 2, 4, 9, 3, 13, 5, 8, 9]

/** Draws the sky and the map, and leaves the camera on the map. */
export function drawPlace(place: Place, cameraX: number, frame: number): void {
  cls(place.sky)
  if (place.light !== 0) drawSky(place, cameraX, frame)

  // Far things move more slowly than the camera, and come round again.
  pal(HILL_COLOR, place.hills)
  const scroll = flr(cameraX / 4)
  spr(Sprite.Hill, 128 - ((scroll + 110) % 160), 72, 4, 2)
  spr(Sprite.Hill, 128 - ((scroll + 44) % 160), 80, 4, 1)
  pal(HILL_COLOR, HILL_COLOR)
  rectfill(0, 88, 127, 127, place.hills)

  camera(cameraX, place.row * 8)
  map(place.column, place.row, place.column * 8, place.row * 8, place.columns, ROWS)
}

function drawSky(place: Place, cameraX: number, frame: number): void {
  fillp(CHECKERS)
  rectfill(0, 72, 127, 77, place.sky * 16 + place.horizon)
  fillp()
  rectfill(0, 78, 127, 87, place.horizon)
  spr(place.light, 102, 12, 2, 2)
  const wind = flr((cameraX + frame) / 8)
  spr(Sprite.Cloud, 128 - ((wind + 124) % 152), 20, 3, 1)
  spr(Sprite.Cloud, 128 - ((wind + 44) % 152), 46, 3, 1)
}

/** Text with a shadow, which shows on any sky. */
export function label(text: string, x: number, y: number, color = 7): void {
  print(text, x, y + 1, 1)
  print(text, x, y, color)
}

export function centredLabel(text: string, y: number, color = 7): void {
  label(text, 64 - text.length * 2, y, color)
}

const shown = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]

/** Makes the whole screen a step darker, by its palette. Five steps make it black. */
export function darken(): void {
  for (let color = 0; color < 16; color++) {
    shown[color] = DARKER[shown[color]]
    pal(color, shown[color], 1)
  }
}

export function brighten(): void {
  for (let color = 0; color < 16; color++) shown[color] = color
  pal()
}
