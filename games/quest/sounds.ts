// Each sound is a short tune: a pitch in hertz, then how many frames it lasts, and so on.
import { tone } from "handcart"

export const sounds = {
  talk: [587, 1],
  swing: [1175, 1, 784, 1],
  burst: [330, 1, 494, 1, 247, 2],
  hurt: [196, 2, 147, 4],
  faint: [392, 5, 370, 5, 349, 5, 330, 14],
  coin: [1047, 2, 1568, 4],
  gate: [294, 3, 392, 3, 494, 3, 587, 8],
  title: [392, 5, 494, 5, 587, 10, 523, 5, 659, 5, 587, 16],
  ending: [392, 4, 494, 4, 587, 4, 784, 10, 740, 4, 659, 4, 740, 4, 784, 8, 880, 8, 988, 20],
}

const FRAME_MS = 33

let tune: number[] = []
let position = 0
let framesLeft = 0

/** Starts a sound in place of the one that is playing. */
export function play(sound: number[]): void {
  tune = sound
  position = framesLeft = 0
}

export function tickSound(): void {
  if (--framesLeft > 0 || position >= tune.length) return
  framesLeft = tune[position + 1]
  tone(tune[position], framesLeft * FRAME_MS)
  position += 2
}
