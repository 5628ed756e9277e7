// The comparison at length: npm run fuzz -- [--count 10000] [--seed 0]
import { parseArgs } from "node:util"
import { findDifference } from "./compare"

const { values } = parseArgs({
  options: { count: { type: "string", default: "10000" }, seed: { type: "string", default: "0" } },
})
const difference = await findDifference(Number(values.seed), Number(values.count), console.log)
console.log(difference ?? "No difference.")
process.exitCode = difference ? 1 : 0
