// The entry of the page that shows a machine which runs elsewhere.
import { render } from "preact"
import { decode, type Reflection } from "../protocol"
import { HANDS_OFF } from "../timeline/recording"
import { Handheld, KeyHints } from "./handheld"
import { Pad } from "./pad"
import { Screen } from "./screen"
import { Speaker } from "./speaker"

const RETRY_MS = 1000

const pad = new Pad()
const speaker = new Speaker()
let shown: Reflection | undefined
let pixels = new Uint16Array()
let controls = HANDS_OFF

async function look(): Promise<void> {
  if (shown) controls = pad.sample(shown.board)
  const { buttons, stick: { x, y } = { x: 0, y: 0 } } = controls
  try {
    const url = `reflection?seen=${shown?.nowUs ?? -1}&buttons=${buttons}&x=${x}&y=${y}`
    shown = decode<Reflection>(await (await fetch(url, { method: "POST" })).text())
  } catch {
    if (shown) draw({ ...shown, status: "The run has ended" })
    return void setTimeout(look, RETRY_MS)
  }
  if (shown.pixels) pixels = new Uint16Array(shown.pixels.buffer as ArrayBuffer)
  speaker.play(shown.sound, shown.fromUs, shown.nowUs, 1)
  draw(shown)
  requestAnimationFrame(look)
}

function draw({ name, board, status }: Reflection): void {
  const { width, height } = board.display
  document.title = `${name} · Handcart`
  render(
    <main>
      <Handheld board={board} pad={pad} controls={controls}>
        <Screen picture={{ width, height, pixels }} />
      </Handheld>
      <footer>
        <KeyHints board={board} />
        <b role="status">{status}</b>
      </footer>
    </main>,
    document.getElementById("app")!,
  )
}

await look()
