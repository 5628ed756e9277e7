/** Everything that a player can do to a board at one moment. */
export interface Controls {
  /** A mask, as `buttonMask` makes. */
  buttons: number
  /** Each from -1 (left, up) to 1. */
  stickX: number
  stickY: number
}

export const HANDS_OFF: Controls = { buttons: 0, stickX: 0, stickY: 0 }

export function sameControls(a: Controls, b: Controls): boolean {
  return a.buttons === b.buttons && a.stickX === b.stickX && a.stickY === b.stickY
}

/** A point in a run. A frame that takes long is run in several slices, counted from 0. */
export interface Moment {
  frame: number
  slice: number
}

export type Change = Moment & Controls

/** The input of a run, which outlives any one build of the game. */
export class Recording {
  constructor(
    /** In order of time. */
    readonly changes: Change[] = [],
    /** How many frames it covers. */
    public length = (changes.at(-1)?.frame ?? -1) + 1,
  ) {}

  at(moment: Moment): Controls {
    return this.changes[this.countUpTo(moment) - 1] ?? HANDS_OFF
  }

  /** Sets the controls from this moment on, and forgets all that came later. */
  overwrite(moment: Moment, controls: Controls): void {
    this.changes.length = this.countUpTo({ frame: moment.frame, slice: moment.slice - 1 })
    if (!sameControls(this.at(moment), controls)) this.changes.push({ ...controls, ...moment })
    this.length = moment.frame + 1
  }

  private countUpTo({ frame, slice }: Moment): number {
    let low = 0
    for (let high = this.changes.length; low < high; ) {
      const middle = (low + high) >> 1
      const change = this.changes[middle]
      if ((change.frame - frame || change.slice - slice) <= 0) low = middle + 1
      else high = middle
    }
    return low
  }
}
