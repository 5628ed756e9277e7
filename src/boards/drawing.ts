// Draws a board's wiring: the chip in the middle, its parts on either side, and one straight wire for each signal.
import type { Board } from "./board"
import { wiring, type WiredPart, type Wire } from "./wiring"

const WIDTH = 960
const MARGIN = 20
const TOP = 76
const ROW = 22
const PART_WIDTH = 290
const CHIP_WIDTH = 200
const HEADING = 30
const GAP = 16

const railColors: Record<string, string> = { "3V3": "#d1342f", GND: "#24292f" }
const signalColors = ["#e08a00", "#2f9e44", "#1c7ed6", "#9c36b5", "#0c9aa6", "#c2255c"]

const style = `
  text { font: 13px ui-monospace, Menlo, Consolas, monospace; fill: #24292f; dominant-baseline: central }
  .title, .name { font: 600 14px system-ui, sans-serif }
  .title { font-size: 20px }
  .note { font: 12px system-ui, sans-serif; fill: #636c76 }
  .part { fill: #f6f8fa; stroke: #afb8c1 }
  .chip { fill: #1f3a34 }
  .on-chip { fill: #fff }`

/** -1 for the left of the chip, 1 for the right. */
type Side = -1 | 1

export function wiringSvg(board: Board): string {
  const columns = new Map<Side, number>([
    [-1, TOP],
    [1, TOP],
  ])
  const shapes = wiring(board).flatMap(part => {
    const side = columns.get(-1)! <= columns.get(1)! ? -1 : 1
    const top = columns.get(side)!
    columns.set(side, top + partHeight(part) + GAP)
    return drawPart(part, side, top)
  })
  const bottom = Math.max(...columns.values()) - GAP
  const height = bottom + MARGIN
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}">`,
    `<title>${escaped(`Wiring of ${board.name}`)}</title>`,
    `<style>${style}\n</style>`,
    `<rect width="${WIDTH}" height="${height}" fill="#fff"/>`,
    text(board.name, WIDTH / 2, 32, "middle", "title"),
    box("chip", (WIDTH - CHIP_WIDTH) / 2, TOP - GAP, CHIP_WIDTH, bottom - TOP + GAP),
    text(board.chip.name, WIDTH / 2, TOP + 6, "middle", "name on-chip"),
    ...shapes,
    "</svg>\n",
  ].join("\n")
}

function partHeight({ wires }: WiredPart): number {
  return HEADING + wires.length * ROW + 6
}

function drawPart(part: WiredPart, side: Side, top: number): string[] {
  const left = side < 0 ? MARGIN : WIDTH - MARGIN - PART_WIDTH
  return [
    box("part", left, top, PART_WIDTH, partHeight(part)),
    text(part.name, left + PART_WIDTH / 2, top + HEADING / 2 + 2, "middle", "name"),
    ...part.wires.flatMap((wire, index) => {
      const color = railColors[wire.from] ?? signalColors[index % signalColors.length]
      return drawWire(wire, side, top + HEADING + (index + 0.5) * ROW, color)
    }),
  ]
}

function drawWire({ from, to, note, onChip }: Wire, side: Side, y: number, color: string): string[] {
  const out = (distance: number): number => WIDTH / 2 + side * distance
  const [chipEdge, partEdge] = [CHIP_WIDTH / 2, WIDTH / 2 - MARGIN - PART_WIDTH]
  const [outward, inward] = side < 0 ? ["end", "start"] : ["start", "end"]
  const remark = onChip ? note : `${from}, ${note}`
  const labels = [
    text(to, out(partEdge + 12), y, outward),
    text(remark, out(partEdge + PART_WIDTH - 10), y, inward, "note"),
  ]
  if (!onChip) return labels
  return [
    `<path d="M${out(chipEdge)} ${y}H${out(partEdge)}" stroke="${color}" stroke-width="2.5"/>`,
    ...[chipEdge, partEdge].map(edge => `<circle cx="${out(edge)}" cy="${y}" r="4" fill="${color}" stroke="#fff"/>`),
    text(from, out(chipEdge - 12), y, inward, "on-chip"),
    ...labels,
  ]
}

function box(kind: string, x: number, y: number, width: number, height: number): string {
  return `<rect class="${kind}" x="${x}" y="${y}" width="${width}" height="${height}" rx="8"/>`
}

function text(words: string, x: number, y: number, anchor: string, kind?: string): string {
  return `<text${kind ? ` class="${kind}"` : ""} x="${x}" y="${y}" text-anchor="${anchor}">${escaped(words)}</text>`
}

function escaped(words: string): string {
  return words.replace(/\p{Cc}/gu, " ").replace(/[&<>]/g, character => `&#${character.charCodeAt(0)};`)
}
