// Curved and slanted shapes, as spans down the renderer's columns. Each rule treats x and y alike, so a board that
// swaps them shows the same pixels.
import type { Color } from "../color"

/** Where shapes are drawn, in the renderer's axes. */
export interface Sheet {
  /** The columns that can be seen. */
  readonly firstColumn: number
  readonly endColumn: number
  /** Tells of a shape that will lie in this box. False if none of it can be seen. */
  reaches(left: number, top: number, right: number, bottom: number): boolean
  span(left: number, top: number, right: number, bottom: number, color: Color): void
}

/** How far an ellipse reaches up and down, `dx` from its centre, or -1. The 0.4 is that of `shapes.circle`. */
function reach(dx: number, radiusX: number, radiusY: number): number {
  if (dx > radiusX || radiusY < 0) return -1
  const share = dx / (radiusX + 0.4)
  return Math.floor((radiusY + 0.4) * Math.pow(1 - share * share, 0.5))
}

/** An ellipse: filled if `thickness` is 0, and otherwise a rim. */
export function drawEllipse(
  sheet: Sheet,
  x: number,
  y: number,
  radiusX: number,
  radiusY: number,
  thickness: number,
  color: Color,
): void {
  if (radiusX < 0 || radiusY < 0 || !sheet.reaches(x - radiusX, y - radiusY, x + radiusX + 1, y + radiusY + 1)) return
  const nearest = Math.max(sheet.firstColumn - x, x - sheet.endColumn + 1, 0)
  const furthest = Math.min(Math.max(x - sheet.firstColumn, sheet.endColumn - 1 - x), radiusX)
  let outer = reach(nearest, radiusX, radiusY)
  for (let dx = nearest; dx <= furthest; dx++) {
    const next = reach(dx + 1, radiusX, radiusY)
    let inner = -1
    if (thickness === 1) inner = Math.min(next, outer - 1)
    else if (thickness > 1) inner = reach(dx, radiusX - thickness, radiusY - thickness)
    drawColumn(sheet, x + dx, y, outer, inner, color)
    if (dx > 0) drawColumn(sheet, x - dx, y, outer, inner, color)
    outer = next
  }
}

function drawColumn(sheet: Sheet, x: number, y: number, outer: number, inner: number, color: Color): void {
  if (inner < 0) return sheet.span(x, y - outer, x + 1, y + outer + 1, color)
  sheet.span(x, y - outer, x + 1, y - inner, color)
  sheet.span(x, y + inner + 1, x + 1, y + outer + 1, color)
}

export function fillRounded(
  sheet: Sheet,
  left: number,
  top: number,
  right: number,
  bottom: number,
  radius: number,
  color: Color,
): void {
  if (!sheet.reaches(left, top, right, bottom)) return
  radius = Math.max(Math.min(radius, (right - left - 1) >> 1, (bottom - top - 1) >> 1), 0)
  sheet.span(left + radius, top, right - radius, bottom, color)
  for (let column = 0; column < radius; column++) {
    const inset = radius - reach(radius - column, radius, radius)
    sheet.span(left + column, top + inset, left + column + 1, bottom - inset, color)
    sheet.span(right - column - 1, top + inset, right - column, bottom - inset, color)
  }
}

/** Fills the pixels that lie in a triangle or on its edges. `xs` and `ys` hold its corners. */
export function fillCorners(sheet: Sheet, xs: number[], ys: number[], color: Color): void {
  const first = xs[0] <= xs[1] && xs[0] <= xs[2] ? 0 : xs[1] <= xs[2] ? 1 : 2
  const last = (first + (xs[(first + 1) % 3] > xs[(first + 2) % 3] ? 1 : 2)) % 3
  const x1 = xs[first]
  const y1 = ys[first]
  const x2 = xs[3 - first - last]
  const y2 = ys[3 - first - last]
  const x3 = xs[last]
  const y3 = ys[last]
  const top = Math.min(y1, y2, y3)
  const bottom = Math.max(y1, y2, y3) + 1
  if (!sheet.reaches(x1, top, x3 + 1, bottom)) return
  if (x1 === x3) return sheet.span(x1, top, x1 + 1, bottom, color)

  const end = Math.min(x3 + 1, sheet.endColumn)
  for (let x = Math.max(x1, sheet.firstColumn); x < end; x++) {
    const long = y1 + ((y3 - y1) * (x - x1)) / (x3 - x1)
    let short = y2
    if (x < x2) short = y1 + ((y2 - y1) * (x - x1)) / (x2 - x1)
    else if (x > x2) short += ((y3 - y2) * (x - x2)) / (x3 - x2)
    sheet.span(x, Math.ceil(long < short ? long : short), x + 1, Math.floor(long < short ? short : long) + 1, color)
  }
}
