// Sends what the painter composes to a colour panel. The painter is a fiber of its own, which works on the next piece
// while the last one is on the wire. The fiber that asked for the refresh is the sender.
import { colorPanel } from "#board"
import { type Fiber, runningFiber, startFiber, suspend } from "#drivers/fibers"
import { canvas, workspace } from "./canvas"
import { VIEW_WIDTH } from "./format"
import { parcelFor, repeatToFill, SMALLEST_PARCEL } from "./parcels"
import { view } from "./view"

enum Piece {
  /** The painter is at work. */
  None,
  Canvas,
  Strip,
  EndOfFrame,
}

let piece = Piece.None
let resumePainter: () => void
/** The sender, while it has nothing to send. */
let idleSender: Fiber | undefined

/** The next piece of a sweep. With no `lines` the last ones stay selected, and with no `rows` the last window goes on. */
export const strip = { pixels: undefined as unknown as Buffer, firstLine: 0, lines: 0, firstRow: 0, rows: 0 }

/** `painter` must call `endFrame` before each frame. */
export async function startPainter(painter: () => Promise<void>): Promise<void> {
  resumePainter = startFiber(painter).resume
  await waitForPiece()
}

/** @inline */
async function handOver(ready: Piece): Promise<void> {
  piece = ready
  if (idleSender) {
    idleSender.resume()
    idleSender = undefined
  }
  await suspend()
}

/**
 * Sends the canvas, which lies on the workspace. The workspace is free again on return.
 * @inline
 */
export async function sendCanvas(): Promise<void> {
  await handOver(Piece.Canvas)
}

/**
 * Sends `strip`. Its buffer is on the wire until the piece after it has been handed over.
 * @inline
 */
export async function sendStrip(): Promise<void> {
  await handOver(Piece.Strip)
}

/** Waits until the next frame is wanted. */
export async function endFrame(): Promise<void> {
  await handOver(Piece.EndOfFrame)
}

/** @inline */
async function waitForPiece(): Promise<void> {
  if (piece === Piece.None) {
    idleSender = runningFiber()
    await suspend()
  }
}

/**
 * Has the painter make a frame, and sends it.
 * @brief
 */
export async function sendFrame(): Promise<void> {
  piece = Piece.None
  resumePainter()
  await waitForPiece()
  // Scrolling puts the new edge and the fixed layers in the wrong, so it waits until their repair can follow at once.
  if (view.firstLine !== view.shownFirstLine) await colorPanel.scrollTo((view.shownFirstLine = view.firstLine))
  while ((piece as Piece) !== Piece.EndOfFrame) {
    const pixels = (piece as Piece) === Piece.Canvas ? await openCanvas() : await openStrip()
    piece = Piece.None
    resumePainter()
    await colorPanel.write(pixels)
    await waitForPiece()
  }
}

async function openStrip(): Promise<Buffer> {
  if (strip.rows) {
    if (strip.lines) await colorPanel.selectLines(strip.firstLine, strip.lines)
    await colorPanel.openWindow(strip.firstRow, strip.rows)
  }
  return strip.pixels
}

/** Opens the canvas's window, and gives its pixels in a buffer of their own. */
async function openCanvas(): Promise<Buffer> {
  let line = canvas.left - view.ringLeft
  let lines = canvas.width
  let start = 0
  if (line + lines > VIEW_WIDTH) {
    if (line >= VIEW_WIDTH) line -= VIEW_WIDTH
    else {
      // The canvas runs over the end of the ring, and its rest goes to the beginning.
      start = await sendUpToSeam(line)
      lines += line - VIEW_WIDTH
      line = 0
    }
  }
  await colorPanel.selectLines(line, lines)
  await colorPanel.openWindow(canvas.top - view.top, canvas.height)
  return wrap(start, lines * canvas.height * 2)
}

async function sendUpToSeam(line: number): Promise<number> {
  const bytes = (VIEW_WIDTH - line) * canvas.height * 2
  await colorPanel.selectLines(line, VIEW_WIDTH - line)
  await colorPanel.openWindow(canvas.top - view.top, canvas.height)
  await colorPanel.write(wrap(0, bytes))
  return bytes
}

/** @inline */
function wrap(start: number, bytes: number): Buffer {
  const parcel = parcelFor(bytes)
  const copy = parcel.blitAt
  copy(0, workspace, start, bytes)
  if (bytes >= SMALLEST_PARCEL / 2) copy(bytes, workspace, start, bytes)
  else repeatToFill(parcel, bytes)
  return parcel
}
