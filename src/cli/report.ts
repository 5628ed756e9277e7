// How the command line shows a fault of the user's.
import { existsSync, readFileSync } from "node:fs"
import { codeFrameColumns } from "@babel/code-frame"
import type { SourceFrame } from "../cartridge"
import type { UserError } from "../errors"

/** A line longer than this is data, and a frame around it would fill the screen. */
const LONGEST_LINE = 200
const MOST_FRAMES = 12

export function describeError(error: UserError & { frames?: SourceFrame[] }): string {
  const { message, place, frames = [] } = error
  const lines = [place ? `${place.file}:${place.line}:${place.column}: ${message}` : message]
  if (place && existsSync(place.file)) {
    const text = new TextDecoder().decode(readFileSync(place.file)).replace(/.+/g, line => line.slice(0, LONGEST_LINE))
    const start = { line: place.line, column: place.column > LONGEST_LINE ? undefined : place.column }
    lines.push(codeFrameColumns(text, { start }, { linesAbove: 2, linesBelow: 1 }))
  }
  const trace = frames.length > 1 ? frames.slice(0, MOST_FRAMES) : []
  lines.push(...trace.map(({ functionName, file, line }) => `    at ${functionName} (${file}:${line})`))
  return [lines.join("\n"), ...error.others.map(describeError)].join("\n\n")
}
