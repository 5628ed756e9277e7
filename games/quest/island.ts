// The ground, the buildings and their keeper.
import { Sprite, Tilemap } from "handcart"
import { keeperArt } from "./art/creatures"
import { beamArt, bubbleArt, cottageArt, lighthouseArt } from "./art/things"
import { tileArt } from "./art/tiles"
import { scene } from "./stage"

// ~ w  sea and waves       . , *  grass, tufts and flowers    :  path     =  bridge
// T R  tree and rock       # D    wall and gate               _  the lighthouse's step
// X    under a building    1-9    shore, laid out like a number pad
// @    the fox             K      the keeper                  $  coin     S  slime
const MAP = [
  "~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~",
  "~w~~~~~~~~~~~~~~~~~~~~~w~~~~~w~~~~~~w~~~788888889~~~",
  "~~~~78888889~~~w~~~~~~~~~~~~~~~~~~~~~~~~4TT....T6~w~",
  "~~~~4T.,$.T6~~~~~~~~~7888888889~~~w~~~~~4T..*.$.6~~~",
  "~~~~4....*.6~~~~~~w~~4########6~~~~~~~~~4.......6~~~",
  "~~78...*....889~~~~~~4#*.XX.*#6~w~~~~788.T..TTT..89~",
  "~~4TT..S....T.6~~~~~~4#.*__*.#6~~~~~~4TT...,.$T..T6~",
  "~~4T..*.::...T6~~~788.#*.::.*#.889~~~4T.....S.T..T6~",
  "~~4.$...::..,.6~w~4TT.###DD###XXX6~w~4..T.::.,..*.6~",
  "w~4.,.R.::.R..6~~~4T...K.::.,.XXX6~~~4.R..::...R..6~",
  "~~4..*..::....6~~~4..,...:@..*.:.6~~~4..,.::.TT.$.6~",
  "~~4T....::::::=====::::::::::::::=====::::::...S..6~",
  "~~4.T...::::::=====::::::::::::::=====::::::...,.T6~",
  "~~1222.....*.23~~~4.*......,....,6~~~4.,.....*..T.6~",
  "~~~~~~4.,S..6~~~~~122...*.....T.23~~~12..*......223~",
  "~~~~~~4R.*.T6~~w~~~~~4T....R.T.6~~~~~~~4T.STT..6~~~~",
  "~~w~~~4...$.6~~~~~~~~4...,..$..6~~w~~~~4T......6~~~~",
  "~~~~~~1222223~~~~~~w~12222222223~~~~~~~4..,$..T6~~w~",
  "~~~~w~~~~~~~~~w~~~~~~~~~~~~~~~~~~~~~w~~122222223~~~~",
  "~~~~~~~~~~~~~~~~~~~~~~~~~~w~~~~~~~~~~~~~~~~~~~~~~~~~",
]

/** Each tile's mark, in the order of the frames of `tileArt`. */
const TILE_MARKS = "~w.,*:TR#D=_78946X123$"
const SOLID_MARKS = "~wTR#DX123"
/** The ground under whatever starts on the map. */
const UNDER: Record<string, string> = { "@": ":", K: "X", S: "." }

export const TILE = 16
export const WORLD_WIDTH = MAP[0].length * TILE
export const WORLD_HEIGHT = MAP.length * TILE

export interface Point {
  x: number
  y: number
}

/**
 * The top left pixel of every cell with this mark.
 * @bake
 */
export function placesOf(mark: string): Point[] {
  return MAP.flatMap((row, ty) => [...row].flatMap((cell, tx) => (cell === mark ? { x: tx * TILE, y: ty * TILE } : [])))
}

/** @bake */
export function tileOf(mark: string): number {
  return TILE_MARKS.indexOf(UNDER[mark] ?? mark)
}

/**
 * The map's tiles, row after row.
 * @bake
 */
function mapTiles(): Buffer {
  return Buffer.from([...MAP.join("")].map(tileOf))
}

/** @bake */
function solidTiles(): boolean[] {
  return [...TILE_MARKS].map(mark => SOLID_MARKS.includes(mark))
}

const isSolid = solidTiles()
const tiles = mapTiles()
const ground = scene.add(new Tilemap(tileArt, WORLD_WIDTH / TILE, WORLD_HEIGHT / TILE))
for (let ty = 0, cell = 0; ty < ground.rows; ty++) {
  for (let tx = 0; tx < ground.cols; tx++) ground.setTile(tx, ty, tiles[cell++])
}

scene.add(new Sprite(cottageArt, 30 * TILE, 10 * TILE - cottageArt.height))
export const lighthouse = scene.add(new Sprite(lighthouseArt, 25 * TILE, 6 * TILE - lighthouseArt.height))
export const beam = scene.add(new Sprite(beamArt, 0, lighthouse.y + 6))

const [perch] = placesOf("K")
export const keeper = scene.add(new Sprite(keeperArt, perch.x, perch.y))
export const bubble = scene.add(new Sprite(bubbleArt, perch.x + 2, perch.y - 12))

function tileAt(x: number, y: number): number {
  return ground.tile(x >> 4, y >> 4) // a shift by 4 divides by TILE
}

/** Whether a creature's picture can be at (x, y). Only its feet count, so its head may overlap a tree. */
export function canStand(x: number, y: number): boolean {
  return !(
    isSolid[tileAt(x + 4, y + 9)] ||
    isSolid[tileAt(x + 11, y + 9)] ||
    isSolid[tileAt(x + 4, y + 15)] ||
    isSolid[tileAt(x + 11, y + 15)]
  )
}

/** Takes a step one axis at a time, so that a creature slides along a wall instead of sticking to it. */
export function walk(creature: Sprite, dx: number, dy: number): void {
  if (dx !== 0 && canStand(creature.x + dx, creature.y)) creature.x += dx
  if (dy !== 0 && canStand(creature.x, creature.y + dy)) creature.y += dy
}

export function isNear(a: Point, b: Point, pixels: number): boolean {
  return Math.abs(a.x - b.x) < pixels && Math.abs(a.y - b.y) < pixels
}

export function tileUnder(creature: Sprite): number {
  return tileAt(creature.x + 8, creature.y + 10)
}

export function setTileAt({ x, y }: Point, tile: number): void {
  ground.setTile(x / TILE, y / TILE, tile)
}

export function setGate(open: boolean): void {
  for (const place of placesOf("D")) setTileAt(place, open ? tileOf(":") : tileOf("D"))
}
