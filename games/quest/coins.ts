// The coins that lie about the island. Each is a tile, so it costs nothing until the fox stands on it.
import type { Sprite } from "handcart"
import { isNear, placesOf, setTileAt, TILE, tiles, tileUnder } from "./island"

const places = placesOf("coin")

export const COIN_COUNT = places.length

/** Puts every coin in its place, but for those whose numbers are given. */
export function scatterCoins(found: number[]): void {
  places.forEach((place, number) => setTileAt(place, found.includes(number) ? tiles.grass : tiles.coin))
}

/** Takes the coin that the finder stands on, if there is one, and gives its number. */
export function pickUpCoin(finder: Sprite): number | undefined {
  if (tileUnder(finder) !== tiles.coin) return undefined
  const number = places.findIndex(place => isNear(place, finder, TILE))
  setTileAt(places[number], tiles.grass)
  return number
}
