// Turns tags into the engine's animations, which have one rate and so repeat a frame to hold it.
import { count, refuse } from "../fault"
import type { Document, Tag } from "./parse"

export interface Animation {
  frames: number[]
  fps: number
  loop: boolean
}

/** How far a frame's time may be from Aseprite's. */
const TOLERANCE = 0.05
/** A step takes 8 bytes of heap. */
const MOST_STEPS = 4096

/** A second tag called "walk" becomes "walk 2". */
export function animationsOf(document: Document): Map<string, Animation> {
  const animations = new Map<string, Animation>()
  let steps = 0
  for (const tag of document.tags) {
    let { name } = tag
    for (let n = 2; animations.has(name); n++) name = `${tag.name} ${n}`
    const sequence = sequenceOf(tag)
    const times = sequence.map(frame => document.frames[frame].milliseconds)
    const step = stepFor(times)
    const holds = times.map(time => Math.round(time / step))
    steps = holds.reduce((sum, hold) => sum + hold, steps)
    if (steps > MOST_STEPS)
      refuse(`With ${JSON.stringify(name)}, its animations have more than ${count(MOST_STEPS)} steps.`)
    const frames = sequence.flatMap((frame, i) => Array<number>(holds[i]).fill(frame))
    animations.set(name, { frames, fps: 1000 / step, loop: tag.repeat === 0 })
  }
  return animations
}

/** Each way of a ping-pong counts as one repeat, and the frame at which it turns is shown once. */
function sequenceOf({ from, to, isReversed, isPingPong, repeat }: Tag): number[] {
  const pass = Array.from({ length: to - from + 1 }, (_, i) => (isReversed ? to - i : from + i))
  if (repeat === 0) return isPingPong ? [...pass, ...pass.slice(1, -1).reverse()] : pass
  const sequence = [...pass]
  for (let done = 1; done < repeat && sequence.length <= MOST_STEPS; done++)
    sequence.push(...(isPingPong ? pass.reverse().slice(1) : pass))
  return sequence
}

/** The longest time that all the frames' times are close to a multiple of. */
function stepFor(times: number[]): number {
  const shortest = Math.min(...times)
  for (let parts = 1; ; parts++) {
    const step = shortest / parts
    if (times.every(time => Math.abs(Math.round(time / step) * step - time) <= time * TOLERANCE)) return step
  }
}
