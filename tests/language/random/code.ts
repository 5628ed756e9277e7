// Generated code as a tree, which knows how to become smaller.

export type Type = "number" | "boolean" | "string"
export type Part = string | number | Code | Part[]

export interface Code {
  parts: Part[]
  /** A node can give way to one of its kind inside it, or to the kind's simplest code. */
  kind?: Type | "statement"
  /** A declaration can go only once its name is used nowhere else. */
  declares?: string
  /** A program is dropped if this value gets so large, or so small, on Node: there the VM is known to differ. */
  limit?: number
}

const simplest = { number: "1", boolean: "true", string: '"a"', statement: "" }

export function code(text: TemplateStringsArray, ...values: Part[]): Code {
  return { parts: text.flatMap((piece, i) => [piece, values[i] ?? ""]) }
}

export function commas(parts: Part[]): Part[] {
  return parts.flatMap((part, i) => (i > 0 ? [", ", part] : [part]))
}

export function print(part: Part, watch = false): string {
  if (typeof part !== "object") return String(part)
  if (Array.isArray(part)) return part.map(inner => print(inner, watch)).join("")
  return watch && part.limit ? `watch((${print(part.parts, watch)}), ${part.limit})` : print(part.parts, watch)
}

function* nodes(part: Part): Generator<Code> {
  if (typeof part !== "object") return
  if (!Array.isArray(part)) yield part
  for (const inner of Array.isArray(part) ? part : part.parts) yield* nodes(inner)
}

function replace(part: Part, old: Code, fresh: Part): Part {
  if (part === old) return fresh
  if (typeof part !== "object") return part
  if (Array.isArray(part)) return part.map(inner => replace(inner, old, fresh))
  return { ...part, parts: part.parts.map(inner => replace(inner, old, fresh)) }
}

/** The program with one node made simpler, for each way to do that, shortest first. Some will not compile. */
export function reductions(program: Part): Part[] {
  const text = print(program)
  const uses = (name: string, within: string) => within.match(new RegExp(`\\b${name}\\b`, "g"))?.length
  const results = new Map<string, Part>()
  for (const node of nodes(program)) {
    const options: Part[] = []
    if (node.declares && uses(node.declares, text) === uses(node.declares, print(node))) options.push("")
    if (node.kind) options.push(simplest[node.kind], ...[...nodes(node.parts)].filter(each => each.kind === node.kind))
    for (const option of options) {
      const result = replace(program, node, option)
      results.set(print(result), result)
    }
  }
  return [...results]
    .filter(([each]) => each.length < text.length)
    .sort(([a], [b]) => a.length - b.length)
    .map(([, result]) => result)
}
