import { expect, test } from "vitest"
import { findDifference } from "./random/compare"

// `npm run fuzz` sets these.
const count = Number(process.env.HANDCART_FUZZ_COUNT ?? 200)
const seed = Number(process.env.HANDCART_FUZZ_SEED ?? 0)
const tell = (progress: string) => process.env.HANDCART_FUZZ_COUNT && process.stderr.write(`${progress}\n`)

test(
  "random programs print the same on Node, in the debug build and in the optimised build",
  { timeout: 0 },
  async () => {
    const difference = await findDifference(seed, count, tell)
    expect(difference, difference).toBeUndefined()
  },
)
