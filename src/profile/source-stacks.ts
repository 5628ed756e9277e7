import { type DebugInfo, framesAt, type SourceFrame } from "../cartridge"
import { type CallNode, Pseudo } from "./profiler"

const pseudoNames: Record<number, string | undefined> = {
  [Pseudo.wire]: "(waiting for the wire)",
  [Pseudo.collection]: "(garbage collector)",
  [Pseudo.idle]: "(idle)",
}

/** Gives a node's source frames, innermost first and with inlined calls. Time with no source has an empty `file`. */
export function sourceStacks(debug: DebugInfo): (node: CallNode) => SourceFrame[] {
  const byPosition = new Map<number, SourceFrame[]>()
  const ownFrames = (position: number): SourceFrame[] => {
    const pseudo = pseudoNames[position]
    const frames = pseudo ? [] : framesAt(debug, position)
    return frames.length > 0 ? frames : [{ functionName: pseudo ?? "(program)", file: "", line: 0, column: 0 }]
  }
  return function stackOf({ position, parent }): SourceFrame[] {
    if (!parent) return []
    if (!byPosition.has(position)) byPosition.set(position, ownFrames(position))
    return [...byPosition.get(position)!, ...stackOf(parent)]
  }
}
