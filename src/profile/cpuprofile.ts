// The Profile type of the Chrome DevTools Protocol, which Chrome, VS Code and speedscope open.
import type { DebugInfo, SourceFrame } from "../cartridge"
import { type CallNode, type Profiler, SAMPLE_US } from "./profiler"
import { sourceStacks } from "./source-stacks"

interface ProfileNode {
  id: number
  callFrame: { functionName: string; scriptId: string; url: string; lineNumber: number; columnNumber: number }
  children: number[]
}

export function cpuProfile({ samples }: Profiler, debug: DebugInfo): object {
  const stackOf = sourceStacks(debug)
  const nodes: ProfileNode[] = []
  const addNode = ({ functionName, file, line, column }: SourceFrame): ProfileNode => {
    const scriptId = String(1 + debug.sources.findIndex(source => source.file === file))
    const callFrame = { functionName, scriptId, url: file, lineNumber: line - 1, columnNumber: column - 1 }
    return nodes[nodes.push({ id: nodes.length + 1, callFrame, children: [] }) - 1]
  }
  const root = addNode({ functionName: "(root)", file: "", line: 0, column: 0 })

  // A function is one node for all its lines, or a flame chart would show it in slivers.
  const firstFrames = new Map<string, SourceFrame>()
  const keyOf = (frame: SourceFrame): string => `${frame.file} ${frame.functionName}`
  for (const frame of debug.spans.flatMap(span => span.frames))
    if (frame.line < (firstFrames.get(keyOf(frame))?.line ?? Infinity)) firstFrames.set(keyOf(frame), frame)

  const children = new Map<string, ProfileNode>()
  const childOf = (parent: ProfileNode, frame: SourceFrame): ProfileNode => {
    const key = `${parent.id} ${keyOf(frame)}`
    if (!children.has(key)) {
      children.set(key, addNode(firstFrames.get(keyOf(frame)) ?? frame))
      parent.children.push(nodes.length)
    }
    return children.get(key)!
  }
  const ids = new Map<CallNode, number>()
  for (const node of new Set(samples)) ids.set(node, stackOf(node).reduceRight(childOf, root).id)

  // Only a change needs a sample, since each lasts until the next.
  const kept: number[] = []
  const timeDeltas: number[] = []
  let keptAt = 0
  samples.forEach((node, at) => {
    if (ids.get(node) === kept.at(-1) && at < samples.length - 1) return
    kept.push(ids.get(node)!)
    timeDeltas.push((at - keptAt) * SAMPLE_US)
    keptAt = at
  })
  return { nodes, startTime: 0, endTime: samples.length * SAMPLE_US, samples: kept, timeDeltas }
}
