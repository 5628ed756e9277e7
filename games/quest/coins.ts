// The coins that lie about the island.
import { Sprite } from "handcart"
import { coinArt } from "./art/things"
import { isNear, placesOf, type Point } from "./island"
import { scene } from "./stage"

const coins = placesOf("$").map(({ x, y }) => scene.add(new Sprite(coinArt, x + 3, y + 3)))

export const COIN_COUNT = coins.length
export let coinsFound = 0

let age = 0

/** Puts every coin in its place, but for those whose numbers are given. */
export function scatterCoins(found: number[]): void {
  coins.forEach((coin, number) => (coin.visible = !found.includes(number)))
  coinsFound = found.length
}

export function foundCoinNumbers(): number[] {
  return coins.map((_, number) => number).filter(number => !coins[number].visible)
}

/** Lets the coins glint in turn, and tells whether the finder has just picked one up. */
export function tickCoins(finder: Point): boolean {
  if (++age % 4 === 0) coins[(age >> 3) % COIN_COUNT].frame ^= 1

  for (const coin of coins) {
    if (coin.visible && isNear(coin, finder, 13)) {
      coin.visible = false
      coinsFound++
      return true
    }
  }
  return false
}
