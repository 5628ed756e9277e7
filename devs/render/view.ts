import { VIEW_HEIGHT, VIEW_WIDTH } from "./format"

/** The part of the world that the display shows, in the renderer's axes. */
export const view = {
  left: 0,
  top: 0,
  right: VIEW_WIDTH,
  bottom: VIEW_HEIGHT,
  /** Where the game wants it at the next refresh. */
  wantedLeft: 0,
  wantedTop: 0,
  /**
   * How far `top` has moved in this refresh. The panel cannot scroll that way, so until it is repainted it shows
   * everything this much further down the world than it belongs.
   */
  drift: 0,
  /** The line of the panel's ring that holds the view's left edge, and the one that the panel was last told of. */
  firstLine: 0,
  shownFirstLine: 0,
  /** The world x that line 0 would hold if the ring were unrolled, and the one at which it comes round to line 0. */
  ringLeft: 0,
  ringEnd: VIEW_WIDTH,
}

export function turnRingTo(firstLine: number): void {
  view.firstLine = firstLine
  view.ringLeft = view.left - firstLine
  view.ringEnd = view.ringLeft + VIEW_WIDTH
}
