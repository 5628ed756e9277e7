/** Notes for a `SoundPlayer`, from `tune`, `sweep` or `sfx`. One made from constants is stored in flash. */
export type Tune = Buffer

/** Where a note's 16-bit numbers lie. */
export enum Note {
  /** 0 for a rest. */
  Hz = 0,
  /** How long it sounds. */
  SoundMs = 2,
  /** How long until the next note. */
  StepMs = 4,
  Bytes = 6,
}

const LONGEST_MS = 0xffff
/** The silence that parts a note from the next, so that two alike are heard as two. */
const GAP_SHARE = 1 / 8
/** A sweep has a note for each frame at 30 fps, and each lasts into the next, so that a late frame leaves no hole. */
const SWEEP_STEP_MS = 33
/** A letter's place here is its semitones above C. */
const SCALE = "C D EF G A B"

function writeNote(notes: Tune, index: number, hz: number, soundMs: number, stepMs: number): void {
  notes.setAt(index * Note.Bytes + Note.Hz, "u16", Math.round(hz))
  notes.setAt(index * Note.Bytes + Note.SoundMs, "u16", Math.ceil(soundMs))
  notes.setAt(index * Note.Bytes + Note.StepMs, "u16", stepMs)
}

function pitchOf(name: string): number {
  if (name === "-") return 0
  const letter = SCALE.indexOf(name.charAt(0).toUpperCase())
  const shift = name[1] === "#" ? 1 : name[1] === "b" ? -1 : 0
  const octave = "012345678".indexOf(name.charAt(name.length - 1))
  if (letter < 0 || octave < 0 || name.length !== (shift === 0 ? 2 : 3))
    throw new RangeError(`"${name}" is not a note. Write one like C4, F#5 or Bb3, or - for a rest.`)
  return 440 * Math.pow(2, octave - 4 + (letter + shift - 9) / 12)
}

function wordsOf(text: string): string[] {
  const words: string[] = []
  let start = 0
  for (let end = 0; end <= text.length; end++)
    if (end === text.length || " \t\r\n|".includes(text[end])) {
      if (end > start) words.push(text.slice(start, end))
      start = end + 1
    }
  return words
}

/**
 * A melody from text such as `"C4 E4 G4:2 | - Bb3:0.5"`. A note is a letter, maybe `#` or `b`, and an octave; `-` is a
 * rest. Each lasts a beat, or as many as follow a colon. Bar lines are ignored.
 * @bake
 */
export function tune(text: string, beatsPerMinute = 120): Tune {
  const words = wordsOf(text)
  if (words.length === 0) throw new RangeError("A tune needs at least one note.")
  const notes = Buffer.alloc(words.length * Note.Bytes)
  let time = 0
  for (let index = 0; index < words.length; index++) {
    const parts = words[index].split(":")
    const ms = ((parts.length > 1 ? Number(parts[1]) : 1) * 60_000) / beatsPerMinute
    if (!(parts.length <= 2 && ms >= 1 && ms < LONGEST_MS))
      throw new RangeError(`"${words[index]}" must last from 1 ms to 65 s, with its beats written like C4:2 or C4:0.5.`)
    writeNote(notes, index, pitchOf(parts[0]), ms * (1 - GAP_SHARE), Math.round(time + ms) - Math.round(time))
    time += ms
  }
  return notes
}

/**
 * A sound effect that slides from one pitch to another. `wobble`, from 0 to 1, throws every other step down by that
 * share, which makes it rough.
 * @bake
 */
export function sweep(fromHz: number, toHz: number, ms: number, wobble = 0): Tune {
  if (!(fromHz > 0 && toHz > 0 && fromHz <= 20_000 && toHz <= 20_000 && ms > 0))
    throw new RangeError("A sweep needs two pitches of up to 20,000 Hz, and a length.")
  const count = Math.max(Math.round(ms / SWEEP_STEP_MS), 2)
  const notes = Buffer.alloc(count * Note.Bytes)
  for (let index = 0; index < count; index++) {
    const hz = fromHz * Math.pow(toHz / fromHz, index / (count - 1)) * (1 - (index & 1) * wobble)
    writeNote(notes, index, hz, SWEEP_STEP_MS * (index === count - 1 ? 1 : 2), SWEEP_STEP_MS)
  }
  return notes
}
