// Records docs/games.png, a frame of each game's playthrough: node scripts/picture-games.js
import { execFileSync } from "node:child_process"
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { decode, encode } from "fast-png"

const SHOTS = [
  { game: "quest", frame: 40 },
  { game: "knight", frame: 333 },
  { game: "platformer", frame: 512, scale: 3 },
  { game: "dino", frame: 330, board: "picopad" },
  { game: "maze", frame: 150, scale: 4 },
  { game: "dino", frame: 678, scale: 4 },
]
const COLUMNS = 3
const CELL = { width: 320, height: 240 }
const GAP = 6
/** Browsers blur a picture that they enlarge. */
const ZOOM = 2

const width = ZOOM * (COLUMNS * (CELL.width + GAP) - GAP)
const height = ZOOM * (Math.ceil(SHOTS.length / COLUMNS) * (CELL.height + GAP) - GAP)
const data = new Uint8Array(4 * width * height)

function record({ game, frame, board }, file) {
  const play = ["run", `games/${game}`, "--headless", "--input", `games/${game}/playthrough.txt`]
  const options = ["--frames", `${frame + 1}`, "--shot", file, ...(board ? ["--board", board] : [])]
  execFileSync(process.execPath, ["bin/handcart.js", ...play, ...options], { stdio: "inherit" })
  return decode(readFileSync(file))
}

/** Draws a shot in the middle of a black cell. */
function paste(shot, cell, scale = ZOOM) {
  const [cellWidth, cellHeight] = [ZOOM * CELL.width, ZOOM * CELL.height]
  const left = ZOOM * (cell % COLUMNS) * (CELL.width + GAP)
  const top = ZOOM * Math.floor(cell / COLUMNS) * (CELL.height + GAP)
  for (let y = 0; y < cellHeight; y++) {
    for (let x = 0; x < cellWidth; x++) {
      const column = Math.floor((x - cellWidth / 2) / scale + shot.width / 2)
      const row = Math.floor((y - cellHeight / 2) / scale + shot.height / 2)
      const isInside = column >= 0 && column < shot.width && row >= 0 && row < shot.height
      const from = shot.channels * (row * shot.width + column)
      const color = isInside ? shot.data.subarray(from, from + 3) : [0, 0, 0]
      data.set([...color, 255], 4 * ((top + y) * width + left + x))
    }
  }
}

const folder = mkdtempSync(join(tmpdir(), "handcart-"))
try {
  SHOTS.forEach((shot, cell) => paste(record(shot, join(folder, "shot.png")), cell, shot.scale))
} finally {
  rmSync(folder, { recursive: true })
}
writeFileSync("docs/games.png", encode({ width, height, data }, { zlib: { level: 9 } }))
