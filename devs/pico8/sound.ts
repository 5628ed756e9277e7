// A cart's effects and music, on one voice. The effect is heard first, and then the first channel that has a note.
import { tone } from "../sound"
import { rom } from "./memory"

const EFFECTS = 64
const EFFECT_BYTES = 68
const NOTES = 32
const SPEED = 65
const LOOP_START = 66
const LOOP_END = 67
const VOLUME_BITS = 0x0e00
const PITCH_BITS = 0x3f

const PATTERNS = 64
const CHANNELS = 4
const SILENT = 0x40
/** In a pattern's first, second and third byte. */
const MARK = 0x80

/** A note lasts as many ticks as its effect's speed. */
const TICKS_PER_FRAME = 4
const TICK_MS = 1000 / 120
/** A note outlasts its time by this much, so that there is no gap before the frame that starts the next. */
const OVERLAP_MS = 20

/** One effect as it plays. */
class Track {
  isPlaying = false
  loops = false
  speed = 1
  /** The note at which it ends or loops. */
  end = NOTES
  /** The ticks that are left of the current note. */
  ticksLeft = 0
  private address = 0
  private note = 0

  start(effect: number, offset: number, length: number): void {
    this.address = effect * EFFECT_BYTES
    const loopStart = rom.sfx[this.address + LOOP_START]
    const loopEnd = rom.sfx[this.address + LOOP_END]
    this.loops = loopEnd > loopStart && length === 0
    // A loop that has a start and no end is the effect's length.
    const end = this.loops ? loopEnd : length > 0 ? offset + length : loopEnd === 0 && loopStart > 0 ? loopStart : NOTES
    this.end = Math.min(end, NOTES)
    this.speed = this.ticksLeft = rom.sfx[this.address + SPEED] || 1
    this.note = offset
    this.isPlaying = offset < this.end
  }

  release(): void {
    if (this.loops) this.end = NOTES
    this.loops = false
  }

  /** Where in the cart the current note is, or -1 during a rest. */
  get audibleNote(): number {
    if (!this.isPlaying) return -1
    const address = this.address + this.note * 2
    return rom.sfx.getAt(address, "u16") & VOLUME_BITS ? address : -1
  }

  advance(ticks: number): void {
    if (!this.isPlaying) return
    for (this.ticksLeft -= ticks; this.ticksLeft <= 0; this.ticksLeft += this.speed) {
      if (++this.note < this.end) continue
      if (this.loops) this.note = rom.sfx[this.address + LOOP_START]
      else this.isPlaying = false
    }
  }
}

const effect = new Track()
/** The effect, and then the channels that the pattern uses. */
let tracks = [effect]
let pattern = -1
let patternTicksLeft = 0

/** The note that the speaker is playing, as `audibleNote` gives it, and its ticks left then. */
let heardNote = -1
let heardTicksLeft = 0

/**
 * Plays `length` notes of an effect from note `offset`, in place of the last effect. -1 stops that, and -2 lets it leave
 * its loop. There is one voice, so the channel makes no difference.
 */
export function sfx(number: number, _channel = -1, offset = 0, length = 0): void {
  if (number === -1) effect.isPlaying = false
  else if (number === -2) effect.release()
  else if (number >= 0 && number < EFFECTS && rom.sfx.length > 0)
    effect.start(number | 0, Math.max(offset, 0) | 0, Math.max(length, 0) | 0)
}

/** Plays the music from a pattern on. -1 stops it. */
export function music(number: number): void {
  tracks = [effect]
  pattern = -1
  if (!(number >= 0 && number < PATTERNS) || rom.music.length === 0) return
  // The first channel that does not loop sets the length, or else the slowest.
  let length = 0
  let slowest = 0
  for (let channel = 0; channel < CHANNELS; channel++) {
    const entry = rom.music[(number | 0) * CHANNELS + channel]
    if (entry & SILENT) continue
    const track = new Track()
    track.start(entry & (EFFECTS - 1), 0, 0)
    tracks.push(track)
    if (length === 0 && !track.loops) length = track.end * track.speed
    slowest = Math.max(slowest, track.speed)
  }
  patternTicksLeft = length || slowest * NOTES
  if (patternTicksLeft > 0) pattern = number | 0
}

function nextPattern(): number {
  if (rom.music[pattern * CHANNELS + 2] & MARK) return -1
  if (!(rom.music[pattern * CHANNELS + 1] & MARK)) return pattern + 1
  let start = pattern
  while (start > 0 && !(rom.music[start * CHANNELS] & MARK)) start--
  return start
}

/** Plays one frame's worth. */
export function advanceSound(): void {
  let note = -1
  let ticksLeft = 0
  for (const track of tracks) {
    if (note < 0) {
      note = track.audibleNote
      ticksLeft = track.ticksLeft
    }
    track.advance(TICKS_PER_FRAME)
  }
  if (note !== heardNote || (note >= 0 && ticksLeft >= heardTicksLeft))
    tone(note < 0 ? 0 : hertzOf(rom.sfx[note] & PITCH_BITS), ticksLeft * TICK_MS + OVERLAP_MS)
  heardNote = note
  heardTicksLeft = ticksLeft

  if (pattern < 0) return
  patternTicksLeft -= TICKS_PER_FRAME
  if (patternTicksLeft > 0) return
  const late = -patternTicksLeft
  music(nextPattern())
  patternTicksLeft -= late
  for (let i = 1; i < tracks.length; i++) tracks[i].advance(late)
}

/** Pitch 33 is the A of 440 Hz. */
function hertzOf(pitch: number): number {
  return 440 * 2 ** ((pitch - 33) / 12)
}
