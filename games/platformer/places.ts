import { Sprite, Tune } from "./cart"

/** A part of the map, 16 cells high, and what is behind it. */
export interface Place {
  name: string
  /** Its top left cell, and how many cells wide it is. */
  column: number
  row: number
  columns: number
  sky: number
  horizon: number
  hills: number
  /** The sun, the moon, or 0 under the ground. */
  light: number
  tune: Tune
}

export const ROWS = 16

const day = { sky: 12, horizon: 15, hills: 3, light: Sprite.Sun, tune: Tune.Day }
const cave = { sky: 0, horizon: 0, hills: 1, light: 0, tune: Tune.Cave }
const dusk = { sky: 14, horizon: 9, hills: 2, light: Sprite.Sun, tune: Tune.Day }
const night = { sky: 1, horizon: 2, hills: 13, light: Sprite.Moon, tune: Tune.Night }

export const LEVELS: Place[] = [
  { name: "clover meadow", column: 0, row: 0, columns: 64, ...day },
  { name: "glimmer cave", column: 64, row: 0, columns: 64, ...cave },
  { name: "sunset marsh", column: 0, row: 16, columns: 64, ...dusk },
  { name: "frosty peak", column: 64, row: 16, columns: 64, ...night },
]

export const TITLE: Place = { name: "hop home", column: 0, row: 32, columns: 16, ...day }
export const HOME: Place = { name: "home at last!", column: 16, row: 32, columns: 16, ...night, tune: Tune.Home }
