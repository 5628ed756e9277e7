import { join } from "node:path"
import { loadBoard } from "../../src/boards/load"
import { withFolder } from "../support/play"

/** The board that a file with these keys describes. */
export function boardFrom(file: object) {
  return withFolder({ "board.json": JSON.stringify(file) }, folder => loadBoard(join(folder, "board.json")))
}

/** A picture as rows of text, so that a failed comparison can be read. */
export function asText(pixels: ArrayLike<number>, width: number) {
  const marks = Array.from(pixels, pixel => (pixel ? "#" : ".")).join("")
  return marks.replace(new RegExp(`.{${width}}`, "g"), "$&\n")
}
