/** Anything with a top left corner and a size: a `Rect`, a `Body`, a level's object or a plain object. */
export interface Box {
  readonly x: number
  readonly y: number
  readonly width: number
  readonly height: number
}

/** A rectangle that keeps fractions. Assigning to an edge or to the centre moves it, and never resizes it. */
export class Rect implements Box {
  constructor(
    public x: number,
    public y: number,
    public width: number,
    public height: number,
  ) {}

  get left(): number {
    return this.x
  }

  set left(left: number) {
    this.x = left
  }

  /** x + width: the first column that is outside. */
  get right(): number {
    return this.x + this.width
  }

  set right(right: number) {
    this.x = right - this.width
  }

  get top(): number {
    return this.y
  }

  set top(top: number) {
    this.y = top
  }

  /** y + height: the first row that is outside. */
  get bottom(): number {
    return this.y + this.height
  }

  set bottom(bottom: number) {
    this.y = bottom - this.height
  }

  get centerX(): number {
    return this.x + this.width / 2
  }

  set centerX(x: number) {
    this.x = x - this.width / 2
  }

  get centerY(): number {
    return this.y + this.height / 2
  }

  set centerY(y: number) {
    this.y = y - this.height / 2
  }

  /** Shifts this rectangle, through anything. */
  moveBy(dx: number, dy: number): void {
    this.x += dx
    this.y += dy
  }

  /** Moves this rectangle the least that puts it inside `area`. One that is too large is centred. */
  keepInside(area: Box): void {
    this.x = fit(this.x, this.width, area.x, area.width)
    this.y = fit(this.y, this.height, area.y, area.height)
  }

  /** Whether the two share some area. Rectangles that only touch do not, and an empty one overlaps nothing. */
  overlaps(other: Box): boolean {
    return (
      this.x < other.x + other.width &&
      other.x < this.x + this.width &&
      this.y < other.y + other.height &&
      other.y < this.y + this.height &&
      hasArea(this) &&
      hasArea(other)
    )
  }

  /** The first of `boxes` that this one overlaps. */
  firstOverlap<T extends Box>(boxes: readonly T[]): T | undefined {
    for (const box of boxes) if (this.overlaps(box)) return box
    return undefined
  }

  /** The left and top edges are inside, and the right and bottom ones are not. */
  containsPoint(x: number, y: number): boolean {
    return x >= this.x && y >= this.y && x < this.right && y < this.bottom
  }

  /** Whether all of `other` is inside. */
  contains(other: Box): boolean {
    const { x, y } = other
    return x >= this.x && y >= this.y && x + other.width <= this.right && y + other.height <= this.bottom
  }

  copy(): Rect {
    return new Rect(this.x, this.y, this.width, this.height)
  }

  /** A new rectangle with the same centre, this much wider and taller. Negative amounts shrink it. */
  inflated(width: number, height: number): Rect {
    return new Rect(this.x - width / 2, this.y - height / 2, this.width + width, this.height + height)
  }

  /** The smallest rectangle that holds both. */
  union(other: Box): Rect {
    const x = Math.min(this.x, other.x)
    const y = Math.min(this.y, other.y)
    const right = Math.max(this.right, other.x + other.width)
    return new Rect(x, y, right - x, Math.max(this.bottom, other.y + other.height) - y)
  }

  /** The area that the two share, if any. */
  intersection(other: Box): Rect | undefined {
    if (!this.overlaps(other)) return undefined
    const x = Math.max(this.x, other.x)
    const y = Math.max(this.y, other.y)
    const right = Math.min(this.right, other.x + other.width)
    return new Rect(x, y, right - x, Math.min(this.bottom, other.y + other.height) - y)
  }
}

function hasArea(box: Box): boolean {
  return box.width > 0 && box.height > 0
}

/** Where a span that would start at `start` must start to lie within another. One that is too long is centred. */
export function fit(start: number, length: number, roomStart: number, roomLength: number): number {
  const slack = roomLength - length
  if (slack < 0) return roomStart + slack / 2
  return start < roomStart ? roomStart : start > roomStart + slack ? roomStart + slack : start
}
