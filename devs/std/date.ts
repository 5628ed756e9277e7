// Date's own members. A board has no calendar, so its time counts from power-on.
import * as ds from "@devicescript/core"

export function now(): number {
  // The VM reads its clock only as a fiber wakes.
  ;(ds as unknown as { sleep(ms: 0): void }).sleep(0)
  return (ds as unknown as { millis(): number }).millis()
}
