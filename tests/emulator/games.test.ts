import fc from "fast-check"
import { expect, test } from "vitest"
import { hasFirmware, play } from "../support/play"

const FRAMES = 2000
const FRAMES_PER_MOVE = 10
const moves = fc.sample(fc.subarray(["UP", "DOWN", "LEFT", "RIGHT", "A", "B"] as const, { maxLength: 2 }), {
  numRuns: FRAMES / FRAMES_PER_MOVE,
  seed: 1,
  unbiased: true,
})

test.skipIf(!hasFirmware).each([
  ["games/quest", "picopad"],
  ["games/maze", "pico-ssd1306"],
])(
  "%s runs 2,000 frames on the real firmware of %s, with sound and without a hang",
  async (path, board) => {
    const game = await play({ game: path, board, emulated: true })
    for (const buttons of moves) game.hold(...buttons).step(FRAMES_PER_MOVE)
    expect(game.frames).toBe(FRAMES)
    expect(game.tones.filter(({ atMs }) => atMs > game.machine.nowMs / 2).length).toBeGreaterThan(0)
  },
  600_000,
)
