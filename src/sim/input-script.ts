// The file that `--input` plays: lines of "FRAME BUTTON,BUTTON" or "FRAME -", each perhaps ending in "stick X Y".
import { buttonMask, buttonNames, type ButtonName } from "../boards/board"
import { type Place, UserError } from "../errors"

/** From this frame on, exactly these buttons are held. */
export interface InputChange {
  frame: number
  /** A mask, as `buttonMask` makes. */
  buttons: number
  /** Each from -1 (left, up) to 1. Absent when the stick is at rest. */
  stick?: { x: number; y: number }
}

const EXAMPLE = 'A line reads like "30 RIGHT,A", or "45 -" to let go.'

/** The changes in order of their frames. `file` is for messages. */
export function parseInput(text: string, file: string): InputChange[] {
  if (text.includes("\0")) throw new UserError(`${file} is not UTF-8 text. Save it again as UTF-8.`)
  const changes = new Map<number, InputChange>()
  text.split(/\r\n?|\n/).forEach((line, index) => {
    const content = line.replace(/(#|\/\/).*/, "").trim()
    if (!content) return
    const place = { file, line: index + 1, column: 1 }
    const change = parseLine(content, place)
    const earlier = changes.get(change.frame)
    if (earlier && formatLine(earlier) !== formatLine(change))
      throw new UserError(`Frame ${change.frame} already has other input. Put all its buttons on one line.`, place)
    changes.set(change.frame, change)
  })
  return [...changes.values()].sort((a, b) => a.frame - b.frame)
}

export function formatInput(changes: InputChange[]): string {
  return changes.map(change => `${formatLine(change)}\n`).join("")
}

/** The mask of a list such as "RIGHT,B", or of "-". */
export function parseButtons(list: string, place?: Place): number {
  if (list.trim() === "-") return 0
  const words = list.split(/[\s,]+/).filter(Boolean)
  const unknown = words.find(word => !buttonNames.includes(word.toUpperCase() as ButtonName))
  if (unknown) throw new UserError(`"${unknown}" is not a button. They are ${buttonNames.join(", ")}.`, place)
  return buttonMask(...words.map(word => word.toUpperCase() as ButtonName))
}

function parseLine(line: string, place: Place): InputChange {
  const [first, ...words] = line.split(/\s+/)
  if (!/^\d{1,15}$/.test(first)) throw new UserError(`"${first}" is not a frame number. ${EXAMPLE}`, place)
  if (words.length === 0) throw new UserError(`Frame ${first} names no buttons. ${EXAMPLE}`, place)
  const stickAt = words.findIndex(word => word.toLowerCase() === "stick")
  const axes = stickAt < 0 ? undefined : words.splice(stickAt).slice(1).map(Number)
  const change = { frame: Number(first), buttons: parseButtons(words.join(" "), place) }
  if (!axes) return change
  if (axes.length !== 2 || !axes.every(value => Math.abs(value) <= 1))
    throw new UserError('"stick" takes two numbers from -1 to 1, as in "30 A stick 0.5 -1".', place)
  return { ...change, stick: { x: axes[0], y: axes[1] } }
}

function formatLine({ frame, buttons, stick }: InputChange): string {
  const names = buttonNames.filter(name => buttons & buttonMask(name)).join(",")
  return `${frame} ${names || "-"}${stick ? ` stick ${stick.x} ${stick.y}` : ""}`
}
