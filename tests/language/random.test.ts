import { expect, test } from "vitest"
import { findDifference } from "./random/compare"

test("random programs print the same on Node, in the debug build and in the optimised build", async () => {
  const difference = await findDifference(0, 200)
  expect(difference, difference).toBeUndefined()
}, 600_000)
