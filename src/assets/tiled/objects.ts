// A map's objects, each as the upright box around it.
import type { AssetFiles } from "../files"
import { parseTiled, type Properties, type TiledLayer, type TiledObject } from "./schema"
import { beside, classOf, ID_BITS, locate, Tileset } from "./tilesets"

export interface MapObject {
  name: string
  kind: string
  properties: Properties
  x: number
  y: number
  width: number
  height: number
  /** 0 unless it shows a tile. */
  gid: number
}

const IDS_PER_TILESET = 1 << 20

export class ObjectReader {
  private readonly templates = new Map<string, TiledObject>()

  constructor(
    private readonly mapFile: string,
    private readonly tilesets: Tileset[],
    private readonly files: AssetFiles,
  ) {}

  objectsOf({ objects, offsetx, offsety }: TiledLayer): MapObject[] {
    return objects.map(own => {
      const object = own.template === undefined ? own : inherit(own, this.template(own.template))
      const { name = "", gid = 0, x = 0, y = 0 } = object
      const found = gid === 0 ? undefined : locate(this.tilesets, gid)
      const tile = found?.tileset.tiles.get(found.id)
      const box = boxAround(outlineOf(object, found?.tileset), object.rotation ?? 0, x + offsetx, y + offsety)
      const properties = new Map([...(tile?.properties ?? []), ...object.properties])
      return { name, kind: classOf(object) || classOf(tile), properties, gid, ...box }
    })
  }

  private template(source: string): TiledObject {
    const file = beside(this.mapFile, source)
    if (!this.templates.has(file))
      this.templates.set(
        file,
        this.files.read(file, bytes => this.parseTemplate(file, bytes)),
      )
    return this.templates.get(file)!
  }

  /** A template numbers its tile in its own way, and may bring a tileset that the map does not name. */
  private parseTemplate(file: string, bytes: Buffer): TiledObject {
    const { object, tileset } = parseTiled("template", bytes)
    if (!object.gid || !tileset) return object
    const source = beside(file, tileset.source ?? "")
    let home = this.tilesets.find(known => known.file === source)
    if (!home) {
      const firstgid = (this.tilesets.at(-1)?.firstGid ?? 0) + IDS_PER_TILESET
      this.tilesets.push((home = new Tileset({ ...tileset, firstgid }, file, this.files)))
    }
    const id = (object.gid & ID_BITS) - tileset.firstgid
    return { ...object, gid: ((object.gid & ~ID_BITS) | (home.firstGid + id)) >>> 0 }
  }
}

function inherit(object: TiledObject, template: TiledObject): TiledObject {
  const own = Object.fromEntries(Object.entries(object).filter(([, value]) => value !== undefined))
  return { ...template, ...own, properties: new Map([...template.properties, ...object.properties]) }
}

interface Point {
  x: number
  y: number
}

/** Relative to the object's position, which for a tile is by default its bottom left corner. */
function outlineOf(object: TiledObject, tileset?: Tileset): Point[] {
  const points = object.polygon ?? object.polyline
  if (points?.length) return points
  const { width = tileset?.settings.tilewidth ?? 0, height = tileset?.settings.tileheight ?? 0 } = object
  const alignment = tileset?.settings.objectalignment.replace("unspecified", "bottomleft") ?? "topleft"
  const share = (start: string, end: string): number =>
    alignment.includes(start) ? 0 : alignment.includes(end) ? 1 : 0.5
  const [left, top] = [-width * share("left", "right"), -height * share("top", "bottom")]
  return [left, left + width].flatMap(x => [top, top + height].map(y => ({ x, y })))
}

function boxAround(
  outline: Point[],
  degrees: number,
  x: number,
  y: number,
): Pick<MapObject, "x" | "y" | "width" | "height"> {
  const [sin, cos] = [Math.sin, Math.cos].map(f => f((degrees * Math.PI) / 180))
  const span = (values: number[]): [start: number, length: number] => {
    const sorted = values.map(Math.round).sort((a, b) => a - b)
    return [sorted[0], sorted.at(-1)! - sorted[0]]
  }
  const [left, width] = span(outline.map(point => x + point.x * cos - point.y * sin))
  const [top, height] = span(outline.map(point => y + point.x * sin + point.y * cos))
  return { x: left, y: top, width, height }
}
