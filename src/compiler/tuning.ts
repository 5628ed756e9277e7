// V8's defaults suit a few loops that run for long. A build runs a thousand functions for a moment each, and with those
// defaults V8's own threads take as much processor time as the build does.
import { setFlagsFromString } from "node:v8"

/** A flag's value during a build, and its default. */
type Flag = [during: string, after: string]

/** These come and go between versions. They are Node 20's, and later ones have a cheaper compiler for warm code. */
const NODE_20_FLAGS: Flag[] = [
  // Most of what optimising a function costs goes into what is inlined there.
  ["--max-inlined-bytecode-size-cumulative=150", "--max-inlined-bytecode-size-cumulative=920"],
  // A young collection is too short to share out: the helpers mostly wait.
  ["--no-parallel-scavenge", "--parallel-scavenge"],
  // How long a function runs before it is optimised. What one build has had optimised makes the next ones quick.
  ["--interrupt-budget=30000", "--interrupt-budget=67584"],
]

const FLAGS: Flag[] = [
  // Most of the heap is syntax trees that stay, so a full collection is dear and finds little.
  ["--heap-growing-percent=200", "--heap-growing-percent=0"],
  ...(process.versions.v8.startsWith("11.3.") ? NODE_20_FLAGS : []),
]

/** For a process that has other work too. */
export function tunedForBuilding<T>(build: () => T): T {
  for (const [during] of FLAGS) setFlagsFromString(during)
  try {
    return build()
  } finally {
    for (const [, after] of FLAGS) setFlagsFromString(after)
  }
}

/** For a process that builds again and again. It must come before the thread that builds is made. */
export function tuneForRebuilding(): void {
  for (const [during] of FLAGS) setFlagsFromString(during)
  // A full collection in a pause throws away the optimised code of every class that has no object left.
  setFlagsFromString("--no-memory-reducer")
  setFlagsFromString("--expose-gc")
}
