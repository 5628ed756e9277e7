// What every part of the game shares: the scene, the buttons, the sound, and the step from one frame to the next.
import { Button, Buttons, Clock, setup, SoundPlayer } from "handcart"
import { palette } from "./art/palette"

export const FPS = 30

export const scene = await setup({ background: palette._ })
export const buttons = new Buttons()
export const sound = new SoundPlayer()
const clock = new Clock(FPS)

/** How many frames have passed since the board was switched on. */
export let frame = 0

/** Shows what has changed, waits for the frame's end, and reads the buttons for the next one. */
export async function nextFrame(): Promise<void> {
  sound.tick(1 / FPS)
  await scene.refresh()
  await clock.tick()
  frame++
  buttons.poll()
  if (buttons.justPressed(Button.Select)) sound.muted = !sound.muted
}
