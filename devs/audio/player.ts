import { tone } from "../sound"
import { Note, type Tune } from "./tune"

/** A place in a tune. */
class Track {
  notes: Tune | undefined = undefined
  private loops = false
  private next = 0
  /** Until the next note is due. */
  private waitMs = 0

  start(notes: Tune, loops: boolean): void {
    this.notes = notes
    this.loops = loops
    this.next = this.waitMs = 0
  }

  /** Starts the newest note for which this is the nearest frame, and then lets `ms` pass. */
  advance(notes: Tune, ms: number, isHeard: boolean): void {
    let due = -1
    while (this.waitMs <= ms / 2) {
      if (this.next >= notes.length) {
        this.next = 0
        if (!this.loops) {
          this.notes = undefined
          break
        }
      }
      if (notes.getAt(this.next + Note.Hz, "u16") !== 0) due = this.next
      this.waitMs += notes.getAt(this.next + Note.StepMs, "u16")
      this.next += Note.Bytes
    }
    if (due >= 0 && isHeard) tone(notes.getAt(due + Note.Hz, "u16"), notes.getAt(due + Note.SoundMs, "u16"))
    this.waitMs -= ms
  }
}

/** Plays music and sound effects on the board's one voice. An effect is heard in place of the music, which keeps time. */
export class SoundPlayer {
  private readonly effect = new Track()
  private readonly music = new Track()
  private priority = 0
  private isMuted = false

  /** While muted, everything keeps time in silence. */
  get muted(): boolean {
    return this.isMuted
  }

  set muted(muted: boolean) {
    if (muted && !this.isMuted) tone(0, 0)
    this.isMuted = muted
  }

  /** Whether an effect is playing. */
  get isPlaying(): boolean {
    return this.effect.notes !== undefined
  }

  get isPlayingMusic(): boolean {
    return this.music.notes !== undefined
  }

  /** Starts an effect at the next `tick`, unless one of a higher priority is playing. */
  play(effect: Tune, priority = 0): void {
    if (this.isPlaying && priority < this.priority) return
    this.priority = priority
    this.effect.start(effect, false)
  }

  /** Starts music from its beginning, at the next `tick`. */
  playMusic(music: Tune, loop = true): void {
    this.stopMusic()
    this.music.start(music, loop)
  }

  stopMusic(): void {
    if (this.isPlayingMusic && !this.isPlaying) tone(0, 0)
    this.music.notes = undefined
  }

  /** Call it once a frame, with the seconds that a frame takes. Notes start only here. */
  tick(dt: number): void {
    const { effect, music } = this
    if (effect.notes) effect.advance(effect.notes, dt * 1000, !this.isMuted)
    if (music.notes) music.advance(music.notes, dt * 1000, !this.isMuted && !this.isPlaying)
  }
}
