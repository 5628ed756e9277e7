import * as ds from "@devicescript/core"
import { millis } from "./natives"

/** The true time, where `millis` gives the time at which the fiber last woke. Other fibers may run meanwhile. */
export function freshMillis(): number {
  // A sleep of 0 sets no timer, and the VM allows it in a function that is not async.
  ;(ds as unknown as { sleep(ms: 0): void }).sleep(0)
  return millis()
}
