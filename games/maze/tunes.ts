import { beep, tone } from "handcart"

/** Pitches in hertz, each played for the same time. 0 is a rest. */
export const tunes = {
  start: [523, 659, 784],
  flag: [988, 1319],
  hop: [392, 784],
  caught: [311, 233, 165],
  cleared: [659, 784, 1047, 0, 784, 1047],
  won: [523, 659, 784, 1047, 0, 880, 988, 1047, 1047],
  lost: [392, 0, 370, 0, 349, 0, 262, 262],
}

const NOTE_FRAMES = 3
const NOTE_MS = 90

let playing: number[] = []
let frame = 0
let muted = false

export function playTune(tune: number[]): void {
  playing = tune
  frame = 0
}

/** Call it once a frame. */
export function advanceTune(): void {
  if (frame >= playing.length * NOTE_FRAMES) return
  if (frame % NOTE_FRAMES === 0 && !muted) tone(playing[frame / NOTE_FRAMES], NOTE_MS)
  frame++
}

export function bump(): void {
  if (!muted) beep()
}

export function toggleSound(): void {
  muted = !muted
  bump()
}
