// What every part of the game shares: the scene, the buttons, and the step from one frame to the next.
import { Buttons, Clock, setup } from "handcart"
import { palette } from "./art/palette"
import { tickSound } from "./sounds"

export const FPS = 30

export const scene = await setup({ background: palette.B })
export const buttons = new Buttons()
const clock = new Clock(FPS)

/** Shows what has changed, waits for the frame's end, and reads the buttons for the next one. */
export async function nextFrame(): Promise<void> {
  tickSound()
  await scene.refresh()
  await clock.tick()
  buttons.poll()
}

export async function waitFrames(count: number): Promise<void> {
  for (let i = 0; i < count; i++) await nextFrame()
}

/** Lets frames pass until one of these buttons is pressed. */
export async function waitFor(mask: number): Promise<void> {
  do await nextFrame()
  while (!buttons.justPressed(mask))
}
