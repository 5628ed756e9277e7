// A sweep over the usual ground: tiles of 16x16 that cover the view. Its bands all have the same shape, so where each
// tile goes is worked out once a frame, and a band is a straight run of copies with no loop to pay for.
import { canvas, useSurface, workspace, WORKSPACE_BYTES } from "./canvas"
import { VIEW_HEIGHT, VIEW_WIDTH } from "./format"
import { ground } from "./ground"
import { parcelFor } from "./parcels"
import { drawNear } from "./rectangles"
import { plan, planBands, type Span, useSpan } from "./spans"
import { drawMarked, isCrowded, layersInBand } from "./stack"
import type { Surface } from "./surface"
import { view } from "./view"
import { continueWindow, sendStrip, strip } from "./wire"

const TILE = 16
const COLUMN_BYTES = 2 * TILE
const TILE_SHIFT = 9
const TILE_BYTES = 1 << TILE_SHIFT
const BAND_TILES = VIEW_WIDTH / TILE
/** A band is a short strip and two long ones. */
const LONG_TILES = WORKSPACE_BYTES / TILE_BYTES
const SHORT_TILES = BAND_TILES - 2 * LONG_TILES

/** The values of a band's tiles in the order of the ring. The view cuts the first and the last. */
const values = Buffer.alloc(Math.ceil(BAND_TILES) + 1)

/** Where in a strip's buffer its tiles go. The first goes to 0, less the bytes that are `skipped`. */
const place = { skipped: 0, of1: 0, of2: 0, of3: 0, of4: 0, of5: 0, of6: 0, of7: 0, of8: 0 }
/**
 * The ground's column at the start of the ring, and from there to the view's left edge. Unless that is where the ring
 * starts, the edge is a seam, in the last of `tilesToSeam` places.
 */
const ring = { firstColumn: 0, toLeftEdge: 0, hasSeam: false, tilesToSeam: 0 }
/** The layers that may reach the band's rows. */
let inRows = 0

class Strip {
  private readonly copy: Buffer["blitAt"]
  private firstSpan!: Span
  /** That span's, in the world. */
  private surface!: Surface
  private left = 0
  /** Whether it is one span with no seam, and the layers are one group. */
  private isPlain = true
  /** The layers that may reach it. */
  private marks = 0
  /** The view's left edge shares a tile's place with its right edge. If that shows here: where, and from which byte. */
  private hasSeam = false
  private seamPlace = 0
  private seamSkipped = 0

  /** @inline */
  constructor(
    readonly pixels: Buffer,
    private readonly firstTile: number,
    private readonly tiles: number,
  ) {
    this.copy = pixels.blitAt
  }

  /**
   * Takes the spans from `span` on that are its own, and gives the next.
   * @inline
   */
  takeSpans(span: Span): Span {
    const last = span.pixels ? span : span.next!
    this.firstSpan = span
    this.hasSeam = false
    this.isPlain = !isCrowded
    this.surface = span.surface
    this.left = view.left + span.left
    this.marks = span.marks | last.marks
    return last.next!
  }

  /**
   * `seam` and `seamEnd` count the band's bytes.
   * @inline
   */
  aim(seam: number, seamEnd: number): void {
    const start = this.firstTile * TILE_BYTES
    this.hasSeam = seamEnd > start && seam < start + this.tiles * TILE_BYTES
    this.isPlain = !this.hasSeam && !isCrowded
    this.seamPlace = seam > start ? seam - start : 0
    this.seamSkipped = TILE_BYTES - (seamEnd - start - this.seamPlace)
  }

  /** @inline */
  copyFirstTiles(): void {
    const { copy, firstTile, tiles } = this
    const { sources } = ground
    copy(0, sources[values[firstTile]], place.skipped, TILE_BYTES)
    copy(place.of1, sources[values[firstTile + 1]], 0, TILE_BYTES)
    if (tiles >= 2) copy(place.of2, sources[values[firstTile + 2]], 0, TILE_BYTES)
    if (tiles >= 3) copy(place.of3, sources[values[firstTile + 3]], 0, TILE_BYTES)
  }

  /** @inline */
  finish(firstCell: number): void {
    const { copy, firstTile, tiles } = this
    const { sources } = ground
    if (tiles >= 4) copy(place.of4, sources[values[firstTile + 4]], 0, TILE_BYTES)
    if (tiles >= 5) copy(place.of5, sources[values[firstTile + 5]], 0, TILE_BYTES)
    if (tiles >= 6) copy(place.of6, sources[values[firstTile + 6]], 0, TILE_BYTES)
    if (tiles >= 7) copy(place.of7, sources[values[firstTile + 7]], 0, TILE_BYTES)
    if (tiles >= 8) copy(place.of8, sources[values[firstTile + 8]], 0, TILE_BYTES)
    if (!this.isPlain) {
      const leftmost = sources[ground.cells[firstCell + ring.toLeftEdge]]
      if (this.hasSeam) copy(this.seamPlace, leftmost, this.seamSkipped, TILE_BYTES)
      if (inRows & this.marks || isCrowded) drawOnSpans(this.firstSpan)
    } else if (inRows & this.marks) {
      useSurface(this.surface)
      canvas.left = this.left
      drawMarked(0, inRows & this.marks)
    }
  }
}

const shortStrip = new Strip(parcelFor(Math.max(SHORT_TILES, 1) * TILE_BYTES), 0, SHORT_TILES)
const middleStrip = new Strip(workspace, SHORT_TILES, LONG_TILES)
const lastStrip = new Strip(parcelFor(WORKSPACE_BYTES), SHORT_TILES + LONG_TILES, LONG_TILES)

/** Whether `sweepTiles` can paint this frame. */
export function hasUsualGround(): boolean {
  const suitsScreen = (SHORT_TILES === 1 || SHORT_TILES === 2 || SHORT_TILES === 4) && VIEW_HEIGHT > 2 * TILE
  return suitsScreen && ground.coversView && ground.tileWidth === TILE && ground.tileHeight === TILE
}

/**
 * A row of tiles that the view's top or bottom cuts cannot be copied as a run. It goes as a whole band, slid up or down,
 * and the band next to it paints over the excess straight away.
 * @brief
 */
export async function sweepTiles(): Promise<void> {
  planBands(TILE)
  lastStrip.takeSpans(middleStrip.takeSpans(shortStrip.takeSpans(plan.first!)))
  const above = (view.top - ground.top) & (TILE - 1)
  const lastRows = (above + VIEW_HEIGHT) & (TILE - 1)
  const first = view.top + (-above & (TILE - 1))
  const end = view.bottom - lastRows
  ring.hasSeam = view.firstLine !== 0
  strip.firstLine = 0
  strip.lines = VIEW_WIDTH
  strip.rows = TILE
  if (above) await paintBands(view.top, first, above)
  await paintBands(first, lastRows ? end - TILE : end, 0)
  if (!lastRows) return
  await paintBands(view.bottom - TILE, view.bottom, lastRows - TILE)
  await paintBands(end - TILE, end, 0)
}

/**
 * Paints the bands that start from `top` up to `end`, each this many `rows` into its tiles.
 * @brief
 */
async function paintBands(top: number, end: number, rows: number): Promise<void> {
  aim(rows)
  let firstCell = ((top - rows - ground.top) >> 4) * ground.columns + ring.firstColumn
  canvas.top = top
  do {
    values.blitAt(0, ground.cells, firstCell, ring.tilesToSeam)
    if (ring.hasSeam) values.blitAt(ring.tilesToSeam, ground.cells, firstCell + ring.toLeftEdge + 1, BAND_TILES)
    inRows = layersInBand(canvas.top, TILE)
    strip.firstRow = canvas.top - view.top

    shortStrip.copyFirstTiles()
    shortStrip.finish(firstCell)
    // The short strip leaves too soon to hide the whole of the next one.
    middleStrip.copyFirstTiles()
    await sendStrip(shortStrip.pixels)
    middleStrip.finish(firstCell)
    await continueWindow(middleStrip.pixels)
    lastStrip.copyFirstTiles()
    lastStrip.finish(firstCell)
    await continueWindow(lastStrip.pixels)
    firstCell += ground.columns
  } while ((canvas.top += TILE) < end)
}

/**
 * Readies `place` and `ring` for bands that begin this many rows into their tiles.
 * @inline
 */
function aim(rows: number): void {
  const seam = (ring.hasSeam ? view.firstLine : VIEW_WIDTH) * COLUMN_BYTES
  const start = (view.right - ground.left) * COLUMN_BYTES - seam + 2 * rows
  place.skipped = start & (TILE_BYTES - 1)
  place.of1 = TILE_BYTES - place.skipped
  place.of2 = place.of1 + TILE_BYTES
  place.of3 = place.of2 + TILE_BYTES
  place.of4 = place.of3 + TILE_BYTES
  place.of5 = place.of4 + TILE_BYTES
  place.of6 = place.of5 + TILE_BYTES
  place.of7 = place.of6 + TILE_BYTES
  place.of8 = place.of7 + TILE_BYTES
  ring.firstColumn = start >> TILE_SHIFT
  ring.tilesToSeam = ((seam + place.skipped) >> TILE_SHIFT) + 1
  ring.toLeftEdge = ring.tilesToSeam - 1 - BAND_TILES
  if (!ring.hasSeam) return
  const seamEnd = (ring.tilesToSeam << TILE_SHIFT) - place.skipped
  shortStrip.aim(seam, seamEnd)
  middleStrip.aim(seam, seamEnd)
  lastStrip.aim(seam, seamEnd)
}

/**
 * Draws the layers of every group on the strip that begins with `span`.
 * @brief
 */
function drawOnSpans(span: Span): void {
  while (true) {
    if (inRows & span.marks || isCrowded) {
      useSpan(span)
      drawNear(inRows & span.marks)
    }
    if (span.pixels) return
    span = span.next!
  }
}
