// The second strategy: repaint the whole screen, in bands that each hold one row of the ground's tiles. In such a band
// a tile is one run of bytes, so it costs a single copy, straight into the buffer that goes on the wire.
import { isMono } from "#board"
import { idiv } from "#drivers/natives"
import { drawBackground } from "./background"
import { canvas, useSurface, workspace, WORKSPACE_BYTES } from "./canvas"
import { VIEW_WIDTH } from "./format"
import { backdrop, ground } from "./ground"
import { parcelFor, repeatToFill } from "./parcels"
import { drawNear, paintInSlices } from "./rectangles"
import { isCrowded, layersInBand, layersInColumns, layersInRows, REACH } from "./stack"
import { Surface } from "./surface"
import { turnRingTo, view } from "./view"
import { sendStrip, strip } from "./wire"

const PLAIN_BAND = 16
const THINNEST_BAND = 8

/**
 * A band is sent as a few strips, in the order of the panel's ring. A strip is one span, or two if the view's right and
 * left edges meet in it.
 */
class Span {
  next: Span | undefined = undefined
  readonly copy: Buffer["blitAt"]
  /** For this frame: the ground's first column, the bytes of that tile to leave out, and where the next tile goes. */
  column = 0
  skipped = 0
  second = 0
  /** For this frame: the layers that may reach it. */
  marks = 0
  /** If it ends a strip: the strip's buffer, and the lines that it holds. */
  pixels: Buffer | undefined = undefined
  firstLine = 0
  lines = 0

  constructor(
    readonly surface: Surface,
    /** In the view. */
    readonly left: number,
    /** In the buffer. */
    readonly start: number,
    readonly end: number,
  ) {
    this.copy = surface.data.blitAt
  }
}

const plan = {
  first: undefined as Span | undefined,
  bandHeight: 0,
  firstLine: 0,
  /** Whether each strip fills its buffer, so that one window serves a whole band. */
  isSeamless: false,
  /** In bytes. */
  twoTiles: 0,
  threeTiles: 0,
  fourTiles: 0,
}

/** Strips take turns in two buffers, and the last one must leave the workspace free for the next band. */
function planSpans(height: number): void {
  const stride = height * 2
  const lines = idiv(WORKSPACE_BYTES, stride)
  const count = idiv(VIEW_WIDTH + lines - 1, lines)
  const lastBytes = (VIEW_WIDTH - (count - 1) * lines) * stride
  const endsInWorkspace = count === 1 || (count % 2 === 1 && lastBytes === WORKSPACE_BYTES)
  plan.isSeamless = lines * stride === WORKSPACE_BYTES && parcelFor(lastBytes).length === lastBytes && !endsInWorkspace
  const strips = plan.isSeamless ? count : count + (count % 2)
  plan.bandHeight = height
  plan.firstLine = view.firstLine
  plan.first = undefined

  for (let index = strips - 1; index >= 0; index--) {
    const first = plan.isSeamless ? index * lines : idiv(index * VIEW_WIDTH, strips)
    const end = plan.isSeamless ? Math.min(first + lines, VIEW_WIDTH) : idiv((index + 1) * VIEW_WIDTH, strips)
    const pixels = index % 2 === 0 && index < strips - 1 ? workspace : parcelFor((end - first) * stride)
    const cut = view.firstLine > first && view.firstLine < end ? view.firstLine : first
    const last = prependSpan(pixels, first, cut, end)
    last.pixels = pixels
    last.firstLine = first
    last.lines = end - first
    if (cut > first) prependSpan(pixels, first, first, cut)
  }
}

function prependSpan(pixels: Buffer, stripLine: number, line: number, endLine: number): Span {
  const stride = plan.bandHeight * 2
  const start = (line - stripLine) * stride
  const surface = new Surface(pixels, start).resize(endLine - line, plan.bandHeight)
  const left = (line - view.firstLine + VIEW_WIDTH) % VIEW_WIDTH
  const span = new Span(surface, left, start, (endLine - stripLine) * stride)
  span.next = plan.first
  return (plan.first = span)
}

/** @brief */
function aimSpans(): void {
  plan.twoTiles = 2 * ground.tileBytes
  plan.threeTiles = 3 * ground.tileBytes
  plan.fourTiles = 4 * ground.tileBytes
  for (let span = plan.first; span; span = span.next) {
    const left = view.left + span.left
    span.marks = layersInColumns(0, left, span.surface.width)
    span.column = idiv(left - ground.left, ground.tileWidth)
    span.skipped = (left - ground.left - span.column * ground.tileWidth) * ground.tileHeight * 2
    span.second = span.start + ground.tileBytes - span.skipped
  }
}

/** @brief */
export async function sweep(): Promise<void> {
  const { bottom } = view
  if (isMono) return await paintRows(view.top, bottom)

  // Scrolling would save nothing now, and would drag the fixed layers out of place.
  turnRingTo(view.shownFirstLine)
  const followsTiles = ground.width !== 0 && ground.tileHeight >= THINNEST_BAND
  const height = followsTiles ? ground.tileHeight : PLAIN_BAND
  if (height !== plan.bandHeight || view.firstLine !== plan.firstLine) planSpans(height)
  aimSpans()
  const spansView = followsTiles && ground.left <= view.left && ground.left + ground.width >= view.right

  let top = view.top
  if (followsTiles) top += (((ground.top - top) % height) + height) % height
  await paintRows(view.top, Math.min(top, bottom))
  strip.firstLine = 0
  strip.lines = VIEW_WIDTH
  for (; top + height <= bottom; top += height) {
    const y = top - ground.top
    await paintBand(top, spansView && y >= 0 && y < ground.height ? idiv(y, height) * ground.columns : -1)
  }
  await paintRows(top, bottom)
}

/** For rows that make no whole band. */
async function paintRows(top: number, bottom: number): Promise<void> {
  if (bottom <= top) return
  canvas.left = view.left
  canvas.top = top
  canvas.width = VIEW_WIDTH
  canvas.height = bottom - top
  await paintInSlices(view.left, view.right)
}

/**
 * `firstCell` starts the row of tiles that fills the band, or is -1 if there is no such row.
 * @brief
 */
async function paintBand(top: number, firstCell: number): Promise<void> {
  const inRows = plan.bandHeight > REACH ? layersInRows(0, top, plan.bandHeight) : layersInBand(top, plan.bandHeight)
  canvas.top = top
  strip.firstRow = top - view.top
  strip.rows = plan.bandHeight
  for (let span = plan.first; span; span = span.next) {
    if (firstCell >= 0) copyTiles(span, firstCell + span.column)
    else if (ground.width) {
      useSpan(span)
      drawBackground(0, canvas.width)
    } else backdrop.spread(span.surface.data, span.start, span.end)
    if (inRows & span.marks || isCrowded) {
      useSpan(span)
      drawNear(inRows & span.marks)
    }
    const { pixels } = span
    if (!pixels) continue
    strip.pixels = pixels
    if (plan.isSeamless) {
      await sendStrip()
      strip.rows = strip.lines = 0
    } else {
      repeatToFill(pixels, span.end)
      strip.firstLine = span.firstLine
      strip.lines = span.lines
      await sendStrip()
    }
  }
}

/** @inline */
function useSpan(span: Span): void {
  useSurface(span.surface)
  canvas.left = view.left + span.left
}

/**
 * Four tiles a turn, since a turn of a loop costs as much as a tile. What runs past the span's end is cut off by the
 * buffer's, or drawn over by the next span.
 * @brief
 */
function copyTiles(span: Span, cell: number): void {
  const { sources, cells, tileBytes } = ground
  const { copy, end } = span
  copy(span.start, sources[cells[cell]], span.skipped, tileBytes)
  let at = span.second
  do {
    copy(at, sources[cells[cell + 1]], 0, tileBytes)
    copy(at + tileBytes, sources[cells[cell + 2]], 0, tileBytes)
    copy(at + plan.twoTiles, sources[cells[cell + 3]], 0, tileBytes)
    copy(at + plan.threeTiles, sources[cells[(cell += 4)]], 0, tileBytes)
  } while ((at += plan.fourTiles) < end)
}
