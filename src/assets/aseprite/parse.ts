// Aseprite's file format, as far as it decides what a frame looks like. Pixels stay compressed until they are drawn.
import { checkPixelCount } from "../code"
import { damaged, refuse } from "../fault"
import { checkFrameCount } from "../options"
import { checkSize } from "../picture"
import { Reader } from "./reader"

export interface Document {
  width: number
  height: number
  /** 4 for RGBA, 2 for grey with alpha, 1 for an index. */
  pixelBytes: number
  transparentIndex: number
  /** Whether a group's layers are drawn on their own first, and then laid over the rest as one. */
  composesGroups: boolean
  /** From back to front, each group before its layers. */
  layers: Layer[]
  frames: Frame[]
  tags: Tag[]
  tilesets: Map<number, Tileset>
}

export interface Layer {
  name: string
  parent?: Layer
  children: Layer[]
  isVisible: boolean
  isBackground: boolean
  isReference: boolean
  blendMode: number
  /** From 0 to 1. */
  opacity: number
  tileset?: number
}

export interface Frame {
  milliseconds: number
  /** Red, green, blue and alpha, by index. */
  palette: Uint8Array[]
  cels: Map<Layer, Cel>
}

export interface Cel {
  x: number
  y: number
  opacity: number
  zIndex: number
  /** In tiles, if it has `tileMasks`. */
  width: number
  height: number
  data: Buffer
  isCompressed: boolean
  tileMasks?: { id: number; flipX: number; flipY: number; transpose: number }
}

export interface Tileset {
  count: number
  width: number
  height: number
  /** What a tilemap holds where it has no tile. */
  emptyCell: number
  /** Absent if the tiles are in another file. */
  data?: Buffer
}

export interface Tag {
  name: string
  from: number
  to: number
  isReversed: boolean
  isPingPong: boolean
  /** 0 for ever. */
  repeat: number
}

enum FileFlag {
  LayerOpacity = 1,
  ComposesGroups = 2,
}

enum Chunk {
  OldPalette = 0x0004,
  OldSixBitPalette = 0x0011,
  Layer = 0x2004,
  Cel = 0x2005,
  Tags = 0x2018,
  Palette = 0x2019,
  Tileset = 0x2023,
}

enum CelType {
  Raw,
  Linked,
  Compressed,
  Tilemap,
}

enum LayerType {
  Image,
  Group,
  Tilemap,
}

const FILE_MAGIC = 0xa5e0
const FRAME_MAGIC = 0xf1fa
const HEADER_BYTES = 128
const MOST_LAYERS = 1024
/** An index is a byte, so further colours cannot be used. */
const PALETTE_SIZE = 256

export function parseAseprite(bytes: Buffer): Document {
  if (bytes.length < HEADER_BYTES || bytes.readUInt16LE(4) !== FILE_MAGIC) refuse("It is not an Aseprite file.")
  const file = new Reader(bytes)
  const header = new Reader(file.bytes(HEADER_BYTES)).skip(6)
  const [frameCount, width, height, depth] = [header.word(), header.word(), header.word(), header.word()]
  const flags = header.dword()
  const defaultMilliseconds = header.word()
  const transparentIndex = header.skip(8).byte()
  if (![8, 16, 32].includes(depth)) damaged(`it has ${depth} bits a pixel`)
  if (frameCount === 0) damaged("it has no frames")
  checkSize(width, height)
  checkFrameCount(frameCount)
  checkPixelCount(width * height * frameCount)

  const document: Document = {
    width,
    height,
    pixelBytes: depth / 8,
    transparentIndex,
    composesGroups: (flags & FileFlag.ComposesGroups) !== 0,
    layers: [],
    frames: [],
    tags: [],
    tilesets: new Map(),
  }
  /** The latest layer at each depth of nesting. */
  const lineage: Layer[] = []
  let hasNewPalette = false
  while (document.frames.length < frameCount) {
    const block = file.block()
    if (block.word() !== FRAME_MAGIC) damaged(`frame ${document.frames.length + 1} has no header`)
    const oldChunkCount = block.word()
    const milliseconds = block.word() || defaultMilliseconds || 1
    const frame: Frame = { milliseconds, palette: [...(document.frames.at(-1)?.palette ?? [])], cels: new Map() }
    for (let left = block.skip(2).dword() || oldChunkCount; left > 0; left--) {
      const chunk = block.block()
      const type: Chunk = chunk.word()
      hasNewPalette ||= type === Chunk.Palette
      if (type === Chunk.Layer) document.layers.push(readLayer(chunk, flags, lineage))
      else if (type === Chunk.Cel) frame.cels.set(...readCel(chunk, document))
      else if (type === Chunk.Tags) document.tags = readTags(chunk, frameCount)
      else if (type === Chunk.Tileset) document.tilesets.set(chunk.dword(), readTileset(chunk))
      else if (type === Chunk.Palette) readPalette(chunk, frame.palette)
      else if (type === Chunk.OldPalette && !hasNewPalette) readOldPalette(chunk, frame.palette, 0xff)
      else if (type === Chunk.OldSixBitPalette && !hasNewPalette) readOldPalette(chunk, frame.palette, 0x3f)
      if (document.layers.length > MOST_LAYERS) refuse(`It has more than ${MOST_LAYERS} layers.`)
    }
    document.frames.push(frame)
  }
  return document
}

function readLayer(chunk: Reader, fileFlags: number, lineage: Layer[]): Layer {
  const flags = chunk.word()
  const type: LayerType = chunk.word()
  const depth = chunk.word()
  const blendMode = chunk.skip(4).word()
  const opacity = chunk.byte() / 0xff
  const isBackground = (flags & 8) !== 0
  const layer: Layer = {
    name: chunk.skip(3).string(),
    parent: lineage[depth - 1],
    children: [],
    isVisible: (flags & 1) !== 0,
    isBackground,
    isReference: (flags & 64) !== 0,
    blendMode: isBackground ? 0 : blendMode,
    opacity: fileFlags & FileFlag.LayerOpacity && !isBackground ? opacity : 1,
    tileset: type === LayerType.Tilemap ? chunk.dword() : undefined,
  }
  layer.parent?.children.push(layer)
  return (lineage[depth] = layer)
}

function readCel(chunk: Reader, { layers, frames }: Document): [Layer, Cel] {
  const layer = layers.at(chunk.word()) ?? damaged("a cel has no layer")
  const place = { x: chunk.short(), y: chunk.short(), opacity: chunk.byte() / 0xff }
  const type: CelType = chunk.word()
  const zIndex = chunk.short()
  chunk.skip(5)
  if (type === CelType.Linked) {
    const original = frames[chunk.word()]?.cels.get(layer) ?? damaged("a linked cel has no original")
    return [layer, { ...original, ...place, zIndex }]
  }
  if (type > CelType.Tilemap) refuse(`It has a cel of an unknown type, ${type}.`)
  const size = { width: chunk.word(), height: chunk.word() }
  let tileMasks: Cel["tileMasks"]
  if (type === CelType.Tilemap) {
    if (chunk.word() !== 32) refuse("It has a tilemap whose tiles are not of 32 bits.")
    tileMasks = { id: chunk.dword(), flipX: chunk.dword(), flipY: chunk.dword(), transpose: chunk.dword() }
    chunk.skip(10)
  }
  return [layer, { ...place, zIndex, ...size, tileMasks, data: chunk.rest(), isCompressed: type !== CelType.Raw }]
}

function readTags(chunk: Reader, frameCount: number): Tag[] {
  const length = chunk.word()
  chunk.skip(8)
  return Array.from({ length }, () => {
    // Aseprite can keep a tag whose frames have been deleted.
    const [from, to] = [chunk.word(), chunk.word()].map(frame => Math.min(frame, frameCount - 1))
    const direction = chunk.byte()
    const repeat = chunk.word()
    if (from > to) damaged("a tag ends before it starts")
    return {
      from,
      to,
      isReversed: (direction & 1) !== 0,
      isPingPong: direction >= 2,
      repeat,
      name: chunk.skip(10).string(),
    }
  })
}

function readTileset(chunk: Reader): Tileset {
  const flags = chunk.dword()
  const [isLinked, isEmbedded] = [(flags & 1) !== 0, (flags & 2) !== 0]
  const tileset = { count: chunk.dword(), width: chunk.word(), height: chunk.word() }
  chunk.skip(16).string()
  if (isLinked) chunk.skip(8)
  return {
    ...tileset,
    emptyCell: flags & 4 ? 0 : 0xffffffff,
    data: isEmbedded ? chunk.bytes(chunk.dword()) : undefined,
  }
}

function readPalette(chunk: Reader, palette: Uint8Array[]): void {
  const [first, last] = [chunk.skip(4).dword(), chunk.dword()]
  chunk.skip(8)
  for (let index = first; index <= Math.min(last, PALETTE_SIZE - 1); index++) {
    const hasName = chunk.word() & 1
    palette[index] = chunk.bytes(4)
    if (hasName) chunk.string()
  }
}

function readOldPalette(chunk: Reader, palette: Uint8Array[], brightest: number): void {
  for (let packets = chunk.word(), index = 0; packets > 0 && index < PALETTE_SIZE; packets--) {
    index += chunk.byte()
    for (let colors = chunk.byte() || PALETTE_SIZE; colors > 0; colors--)
      palette[index++] = Uint8Array.of(...chunk.bytes(3).map(value => Math.round((value * 0xff) / brightest)), 0xff)
  }
}
