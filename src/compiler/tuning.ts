// V8's defaults suit a few loops that run for long. A build runs a thousand functions for a moment each, and with those
// defaults V8's own threads take as much processor time as the build does.
import { setFlagsFromString } from "node:v8"

/** How much a function runs before it is optimised. The first build finds what is hot, and later ones add little. */
const FIRST_BUDGET = 200_000
const LATER_BUDGET = 1_500_000
const DEFAULT_BUDGET = 67_584

/** Each with its value during a build, and its default. */
const FLAGS: [during: string, after: string][] = [
  ["--max-inlined-bytecode-size-cumulative=150", "--max-inlined-bytecode-size-cumulative=920"],
  // Most of the heap is syntax trees that stay, so a full collection is dear and finds little.
  ["--heap-growing-percent=200", "--heap-growing-percent=0"],
  // A young collection is too short to share out: the helpers mostly wait.
  ["--no-parallel-scavenge", "--parallel-scavenge"],
]

/** Flags come and go between versions. These are Node 20's, and later ones have a cheaper compiler for warm code. */
const isKnown = process.versions.v8.startsWith("11.3.")
let builds = 0

/** V8's code cache is tied to its flags, so large scripts must be loaded beforehand. */
export function tunedForBuilding<T>(build: () => T): T {
  if (!isKnown) return build()
  setFlagsFromString(`--interrupt-budget=${builds++ === 0 ? FIRST_BUDGET : LATER_BUDGET}`)
  for (const [during] of FLAGS) setFlagsFromString(during)
  try {
    return build()
  } finally {
    setFlagsFromString(`--interrupt-budget=${DEFAULT_BUDGET}`)
    for (const [, after] of FLAGS) setFlagsFromString(after)
  }
}
