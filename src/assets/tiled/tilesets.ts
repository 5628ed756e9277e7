// The tilesets that a map refers to, and the tile that each global id means.
import { dirname, extname, resolve } from "node:path"
import { flatten } from "../aseprite/flatten"
import { parseAseprite } from "../aseprite/parse"
import { damaged, refuse } from "../fault"
import type { AssetFiles } from "../files"
import { crop, type Flips, frameOf, parseColor, type Picture, withoutColor } from "../picture"
import { readPng } from "../png"
import { check, parseTiled, type TiledTile, type TiledTileset, type TilesetReference } from "./schema"

/** The bits of a global id that say which tile it is. The others flip it. */
export const ID_BITS = 0x0fffffff

export function flipsOf(gid: number): Flips {
  return { flipX: (gid & 0x80000000) !== 0, flipY: (gid & 0x40000000) !== 0, transpose: (gid & 0x20000000) !== 0 }
}

/** A path in one of Tiled's files is relative to that file. */
export function beside(file: string, path: string): string {
  return resolve(dirname(file), path.replaceAll("\\", "/"))
}

export class Tileset {
  readonly firstGid: number
  /** The map, if the tileset is embedded. */
  readonly file: string
  readonly settings: TiledTileset
  /** The tiles that have something of their own, by id. */
  readonly tiles: Map<number, TiledTile>
  private readonly images = new Map<string, Picture>()

  constructor(
    reference: TilesetReference,
    mapFile: string,
    private readonly files: AssetFiles,
  ) {
    const { firstgid, source } = reference
    this.firstGid = firstgid
    this.file = source === undefined ? mapFile : beside(mapFile, source)
    this.settings =
      source === undefined ? check("tileset", reference) : files.read(this.file, bytes => parseTiled("tileset", bytes))
    this.tiles = new Map(this.settings.tiles.map(tile => [tile.id, tile]))
  }

  describe(id: number): string {
    return `Tile ${id} of ${JSON.stringify(this.settings.name)}`
  }

  sizeOf(id: number): { width: number; height: number } {
    const { image, tilewidth: width, tileheight: height } = this.settings
    return image === undefined ? this.pictureOf(id) : { width, height }
  }

  pictureOf(id: number): Picture {
    const { image, tilewidth: width, tileheight: height, margin, spacing } = this.settings
    const missing = (): never => refuse(`${this.describe(id)} is used, but the tileset has no picture for it.`)
    if (image !== undefined) return frameOf(this.image(image), { width, height, margin, spacing }, id) ?? missing()

    const tile = this.tiles.get(id)
    if (tile?.image === undefined) return missing()
    const whole = this.image(tile.image)
    const { x, y, width: partWidth = whole.width, height: partHeight = whole.height } = tile
    return x + partWidth > whole.width || y + partHeight > whole.height
      ? missing()
      : crop(whole, x, y, partWidth, partHeight)
  }

  private image(source: string): Picture {
    if (source === "")
      refuse(`The picture of ${JSON.stringify(this.settings.name)} is embedded. Save it as a PNG file.`)
    if (!this.images.has(source)) {
      const isAseprite = /^\.ase(prite)?$/i.test(extname(source))
      const picture = this.files.read(
        beside(this.file, source),
        isAseprite ? bytes => flatten(parseAseprite(bytes))[0] : readPng,
      )
      const key = parseColor(this.settings.transparentcolor ?? "")
      this.images.set(source, key === undefined ? picture : withoutColor(picture, key))
    }
    return this.images.get(source)!
  }
}

/** `tilesets` is in the order of their first ids. */
export function locate(tilesets: Tileset[], gid: number): { tileset: Tileset; id: number } {
  const bare = gid & ID_BITS
  const tileset =
    tilesets.findLast(({ firstGid }) => firstGid <= bare) ?? damaged(`tile ${bare} is in none of its tilesets`)
  return { tileset, id: bare - tileset.firstGid }
}

export function classOf(thing?: { type?: string; class?: string }): string {
  return thing?.type || thing?.class || ""
}
