// V8's defaults suit a few loops that run for long. A build runs a thousand functions for a moment each, and with those
// defaults V8's own threads take as much processor time as the build does.
import { setFlagsFromString } from "node:v8"

/** A flag's value during a build, and its default. */
type Flag = [during: string, after: string]

const FLAGS: Flag[] = [
  // Most of what optimising a function costs goes into what is inlined there.
  ["--max-inlined-bytecode-size-cumulative=150", "--max-inlined-bytecode-size-cumulative=920"],
  // Most of the heap is syntax trees that stay, so a full collection is dear and finds little.
  ["--heap-growing-percent=200", "--heap-growing-percent=0"],
  // A young collection is too short to share out: the helpers mostly wait.
  ["--no-parallel-scavenge", "--parallel-scavenge"],
  // How long a function runs before it is optimised. What one build has had optimised makes the next ones quick.
  ["--interrupt-budget=30000", "--interrupt-budget=67584"],
]

/** Flags come and go between versions. These are Node 20's, and later ones have a cheaper compiler for warm code. */
const isKnown = process.versions.v8.startsWith("11.3.")

/** V8's code cache is tied to its flags, so large scripts must be loaded beforehand. */
export function tunedForBuilding<T>(build: () => T): T {
  if (!isKnown) return build()
  for (const [during] of FLAGS) setFlagsFromString(during)
  try {
    return build()
  } finally {
    for (const [, after] of FLAGS) setFlagsFromString(after)
  }
}
