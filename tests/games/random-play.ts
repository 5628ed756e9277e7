import fc from "fast-check"
import type { RunningGame } from "../../src/testing/game"
import type { Button } from "../../src/testing/types"

const move = fc.record({
  buttons: fc.subarray(["UP", "DOWN", "LEFT", "RIGHT", "A", "B"] as Button[]),
  frames: fc.integer({ min: 1, max: 30 }),
})

/** Holds seeded random buttons for at least this many frames. */
export function playAtRandom(game: RunningGame, frames: number, seed: number): RunningGame {
  const end = game.frames + frames
  for (const each of fc.sample(move, { seed, numRuns: frames })) {
    if (game.frames < end) game.hold(...each.buttons).step(each.frames)
  }
  return game
}
