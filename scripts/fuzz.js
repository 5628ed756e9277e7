// Runs the test of random programs at length: npm run fuzz -- [--count 10000] [--seed 0]
import { parseArgs } from "node:util"
import { startVitest } from "vitest/node"

const { values } = parseArgs({
  options: { count: { type: "string", default: "10000" }, seed: { type: "string", default: "0" } },
})
await startVitest("test", ["tests/language/random.test.ts"], {
  run: true,
  env: { HANDCART_FUZZ_COUNT: values.count, HANDCART_FUZZ_SEED: values.seed },
})
