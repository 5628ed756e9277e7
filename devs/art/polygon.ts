export type Point = [x: number, y: number]

/** Whether a point is within half a pixel of the outline, or with `fill` inside it. */
export function isOnPolygon(points: Point[], x: number, y: number, fill: boolean): boolean {
  let isInside = false
  for (let index = 0; index < points.length; index++) {
    const from = points[index]
    const to = points[(index + 1) % points.length]
    const edgeX = to[0] - from[0]
    const edgeY = to[1] - from[1]
    const dx = x - from[0]
    const dy = y - from[1]
    const share = Math.min(Math.max((dx * edgeX + dy * edgeY) / (edgeX * edgeX + edgeY * edgeY || 1), 0), 1)
    if ((dx - share * edgeX) ** 2 + (dy - share * edgeY) ** 2 <= 0.2501) return true
    if (from[1] > y !== to[1] > y && dx < (dy * edgeX) / edgeY) isInside = !isInside
  }
  return fill && isInside
}
