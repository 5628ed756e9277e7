/** At about half a megabyte each. */
const MOST_KEPT = 120

/**
 * States to go back to, in order of frame. However long the run, a bounded number is kept: densely around the
 * newest addition, and more thinly with distance. The first is never dropped, so every frame can be reached.
 */
export class Checkpoints<State extends { frame: number }> {
  private states: State[] = []

  add(state: State): void {
    this.states.splice(this.states.findLastIndex(({ frame }) => frame < state.frame) + 1, 0, state)
    if (this.states.length > MOST_KEPT) this.dropLeastMissed(state.frame)
  }

  atOrBefore(frame: number): State {
    return this.states.findLast(state => state.frame <= frame)!
  }

  dropAfter(frame: number): void {
    while (this.states.at(-1)!.frame > frame) this.states.pop()
  }

  private dropLeastMissed(now: number): void {
    const { states } = this
    const loss = (i: number): number => (states[i + 1].frame - states[i - 1].frame) / Math.abs(states[i].frame - now)
    let least = 1
    for (let i = 2; i < states.length - 1; i++) if (loss(i) < loss(least)) least = i
    states.splice(least, 1)
  }
}
