import type { Sprite } from "../sprite"

/** Whether a sprite's box, shrunk by `inset`, overlaps or touches another box. */
export function touches(sprite: Sprite, inset: number, x: number, y: number, width: number, height: number): boolean {
  const dx = x - sprite.boxLeft
  if (dx > sprite.boxWidth - inset || dx + width < inset) return false
  const dy = y - sprite.boxTop
  return dy <= sprite.boxHeight - inset && dy + height >= inset
}

export function centersWithin(first: Sprite, second: Sprite, distance: number): boolean {
  const dx = first.boxLeft - second.boxLeft + (first.boxWidth - second.boxWidth) / 2
  if (dx >= distance || -dx >= distance) return false
  const dy = first.boxTop - second.boxTop + (first.boxHeight - second.boxHeight) / 2
  return dx * dx + dy * dy < distance * distance
}
