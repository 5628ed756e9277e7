// The one tileset that a level is drawn with: the tiles that its map uses, numbered afresh, each flip a frame of its own.
import { checkPixelCount } from "../code"
import { refuse } from "../fault"
import { CLEAR, flippedIndex, paint, type Picture } from "../picture"
import type { TiledMap } from "./schema"
import { classOf, flipsOf, ID_BITS, locate, type Tileset } from "./tilesets"

const MOST_TILES = 255
const FLAG_BITS = 16
/** The engine's `TileFlag`, by a property's letters in lower case. */
const STANDARD_FLAGS = new Map([
  ["solid", 1],
  ["oneway", 2],
  ["hazard", 4],
  ["ladder", 8],
])

export interface Palette {
  /** By value. 0 is the empty cell. */
  frames: Picture[]
  masks: number[]
  /** By global id, flips included. */
  values: Map<number, number>
  /** The value of the first tile of each class. */
  tiles: Map<string, number>
  /** The mask of each boolean property. */
  flags: Map<string, number>
}

/** The tiles of objects, and those that have a class, are taken in too if they are of the map's size. */
export function paletteOf(map: TiledMap, tilesets: Tileset[], inCells: Set<number>, inObjects: number[]): Palette {
  const { tilewidth: width, tileheight: height } = map
  const classed = tilesets.flatMap(({ tiles, firstGid }) =>
    [...tiles.values()].filter(classOf).map(tile => ({ name: classOf(tile), gid: firstGid + tile.id })),
  )
  const extras = [...new Set([...inObjects, ...classed.map(({ gid }) => gid)])].filter(gid => {
    if (gid === 0) return false
    const { tileset, id } = locate(tilesets, gid)
    const size = tileset.sizeOf(id)
    return size.width === width && size.height === height
  })
  const gids = [...new Set([...inCells, ...extras])].filter(gid => gid & ID_BITS).sort((a, b) => a - b)
  if (gids.length > MOST_TILES)
    refuse(
      `It uses ${gids.length} different tiles, counting each flip and each tile with a class, and a level can have ${MOST_TILES}.`,
    )
  checkPixelCount((gids.length + 1) * width * height)

  const values = new Map(gids.map((gid, i) => [gid, i + 1]))
  const tiles = new Map<string, number>()
  for (const { name, gid } of classed) if (values.has(gid) && !tiles.has(name)) tiles.set(name, values.get(gid)!)
  const flags = flagsOf(tilesets)
  const maskOf = (gid: number): number => {
    const { tileset, id } = locate(tilesets, gid)
    const properties = [...(tileset.tiles.get(id)?.properties ?? [])]
    return properties.reduce((mask, [name, value]) => (value === true ? mask | flags.get(name)! : mask), 0)
  }
  const frames = gids.map(gid => frameFor(gid, tilesets, width, height))
  return {
    frames: [paint(width, height, () => CLEAR), ...frames],
    masks: [0, ...gids.map(maskOf)],
    values,
    tiles,
    flags,
  }
}

function frameFor(gid: number, tilesets: Tileset[], width: number, height: number): Picture {
  const { tileset, id } = locate(tilesets, gid)
  const picture = tileset.pictureOf(id)
  const { tileoffset } = tileset.settings
  const flips = flipsOf(gid)
  if (picture.width !== width || picture.height !== height)
    refuse(
      `${tileset.describe(id)} is ${picture.width}x${picture.height}, and the map's cells are ${width}x${height}. Place it as an object.`,
    )
  if (tileoffset.x !== 0 || tileoffset.y !== 0)
    refuse(`${tileset.describe(id)} has a drawing offset. Give the offset to its layer instead.`)
  if (flips.transpose && width !== height)
    refuse(`${tileset.describe(id)} is turned on its side, which needs square tiles.`)
  return paint(width, height, (x, y) => picture.pixels[flippedIndex(x, y, width, height, flips)])
}

/** Bits are dealt in the order of the names, so maps that share their tilesets share their flags. */
function flagsOf(tilesets: Tileset[]): Map<string, number> {
  const properties = tilesets.flatMap(({ settings }) => settings.tiles.flatMap(tile => [...tile.properties]))
  const names = new Set(
    properties
      .filter(([, value]) => typeof value === "boolean")
      .map(([name]) => name)
      .sort(),
  )
  let bit = STANDARD_FLAGS.size
  const flags = new Map(
    [...names].map(name => [name, STANDARD_FLAGS.get(name.toLowerCase().replace(/[-_ ]/g, "")) ?? 1 << bit++]),
  )
  if (bit > FLAG_BITS)
    refuse(
      `Its tiles have ${bit - STANDARD_FLAGS.size} boolean properties besides solid, oneWay, hazard and ladder, and can have ${FLAG_BITS - STANDARD_FLAGS.size}.`,
    )
  return flags
}
