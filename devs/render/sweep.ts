// The second strategy: repaint the whole screen, in bands that each hold one row of the ground's tiles. In such a band
// a tile is one run of bytes, so it costs a single copy, straight into the buffer that goes on the wire.
import { isMono } from "#board"
import { idiv } from "#drivers/natives"
import { drawBackground } from "./background"
import { canvas } from "./canvas"
import { VIEW_WIDTH } from "./format"
import { backdrop, ground } from "./ground"
import { repeatToFill } from "./parcels"
import { drawNear, paintInSlices } from "./rectangles"
import { markSpans, plan, planBands, type Span, useSpan } from "./spans"
import { isCrowded, layersInBand, layersInRows, REACH } from "./stack"
import { hasUsualGround, sweepTiles } from "./tile-sweep"
import { turnRingTo, view } from "./view"
import { continueWindow, finishSending, sendStrip, strip } from "./wire"

const PLAIN_BAND = 16
const THINNEST_BAND = 8

export async function sweep(): Promise<void> {
  if (isMono) return await paintRows(view.top, view.bottom)
  // Scrolling would save nothing now, and would drag the fixed layers out of place.
  turnRingTo(view.shownFirstLine)
  await finishSending()
  if (hasUsualGround()) await sweepTiles()
  else await sweepAnyGround()
}

/** @brief */
async function sweepAnyGround(): Promise<void> {
  const { bottom } = view
  const followsTiles = ground.width !== 0 && ground.tileHeight >= THINNEST_BAND
  const height = followsTiles ? ground.tileHeight : PLAIN_BAND
  const spansView = followsTiles && ground.left <= view.left && ground.left + ground.width >= view.right
  planBands(height)
  markSpans()
  if (spansView) aimSpans()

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

/** @brief */
function aimSpans(): void {
  for (let span = plan.first; span; span = span.next) {
    const x = view.left + span.left - ground.left
    span.column = idiv(x, ground.tileWidth)
    span.skipped = (x - span.column * ground.tileWidth) * ground.tileHeight * 2
    span.second = span.start + ground.tileBytes - span.skipped
  }
}

/** For rows that make no whole band. Slices and strips use the same buffers, so each waits for the other to leave. */
async function paintRows(top: number, bottom: number): Promise<void> {
  if (bottom <= top) return
  canvas.left = view.left
  canvas.top = top
  canvas.width = VIEW_WIDTH
  canvas.height = bottom - top
  if (!isMono) await finishSending()
  await paintInSlices(view.left, view.right)
  if (!isMono) await finishSending()
}

/**
 * `firstCell` starts the row of tiles that fills the band, or is -1 if there is no such row.
 * @brief
 */
async function paintBand(top: number, firstCell: number): Promise<void> {
  const inRows = plan.bandHeight > REACH ? layersInRows(0, top, plan.bandHeight) : layersInBand(top, plan.bandHeight)
  canvas.top = top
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
    if (!plan.isSeamless) {
      repeatToFill(pixels, span.end)
      strip.firstLine = span.firstLine
      strip.lines = span.lines
    }
    if (strip.lines || !span.firstLine) await sendStrip(pixels, top - view.top, plan.bandHeight)
    else await continueWindow(pixels)
  }
}

/**
 * Four tiles a turn, since a turn of a loop costs as much as a tile. What runs past the span's end is cut off by the
 * buffer's, or drawn over by the next span.
 * @brief
 */
function copyTiles(span: Span, cell: number): void {
  const { sources, cells, tileBytes } = ground
  const { copy, end } = span
  const twoTiles = 2 * tileBytes
  copy(span.start, sources[cells[cell]], span.skipped, tileBytes)
  let at = span.second
  do {
    copy(at, sources[cells[cell + 1]], 0, tileBytes)
    copy(at + tileBytes, sources[cells[cell + 2]], 0, tileBytes)
    copy((at += twoTiles), sources[cells[cell + 3]], 0, tileBytes)
    copy(at + tileBytes, sources[cells[(cell += 4)]], 0, tileBytes)
  } while ((at += twoTiles) < end)
}
