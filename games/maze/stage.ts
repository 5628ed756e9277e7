// The display, the pad and the clock, which every screen of the game shares.
import { Buttons, Clock, screen, setupFrameBuffer } from "handcart"
import { advanceTune } from "./tunes"

export const FPS = 30
export const WIDTH = Math.min(128, screen.width)
export const HEIGHT = Math.min(64, screen.height)

export const oled = await setupFrameBuffer({ width: WIDTH, height: HEIGHT })
export const buttons = new Buttons()
const clock = new Clock(FPS)

/** Shows what has been drawn, waits for the next frame and reads the pad. */
export async function nextFrame(): Promise<void> {
  await oled.show()
  advanceTune()
  await clock.tick()
  buttons.poll()
}

export function centredText(text: string, y: number): void {
  oled.text(text, (WIDTH - 8 * text.length) / 2, y)
}
