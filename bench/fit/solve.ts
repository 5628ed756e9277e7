import type { Observation } from "./measure"

/** How firmly a price holds to its first guess, against the pull of one step. It decides where steps cannot. */
const STIFFNESS = 0.002
/** A step that misses by much more than this share met an interrupt or a stall, and counts for less. */
const OUTLIER_ERROR = 0.15
const ROUNDS = 3
const SWEEPS = 1500

/** The prices, none negative, that give the least squared relative error. `start` is where the search begins. */
export function solve(observations: Observation[], guesses: number[], start: number[]): number[] {
  const prices = [...start]
  const holds = guesses.map(guess => STIFFNESS / (1 + guess) ** 2)
  const equations = observations.map(({ work, cycles }) => ({ work, cycles: middleMean(cycles), count: cycles.length }))
  for (let round = 0; round < ROUNDS; round++) {
    // The normal equations, a sparse row for each price.
    const rows = holds.map((hold, i) => new Map([[i, hold]]))
    const sums = holds.map((hold, i) => hold * guesses[i])
    for (const { work, cycles, count } of equations) {
      const predicted = work.reduce((sum, [i, amount]) => sum + amount * prices[i], 0)
      const scale = Math.max(cycles, predicted)
      const weight = Math.sqrt(count) / scale ** 2 / (1 + ((predicted - cycles) / scale / OUTLIER_ERROR) ** 2)
      for (const [i, a] of work) {
        sums[i] += weight * a * cycles
        for (const [j, b] of work) rows[i].set(j, (rows[i].get(j) ?? 0) + weight * a * b)
      }
    }

    const packed = rows.map(row => ({ columns: Int32Array.from(row.keys()), values: Float64Array.from(row.values()) }))
    for (let sweep = 0; sweep < SWEEPS; sweep++)
      packed.forEach(({ columns, values }, i) => {
        let excess = -sums[i]
        for (let k = 0; k < columns.length; k++) excess += values[k] * prices[columns[k]]
        prices[i] = Math.max(0, prices[i] - excess / values[0])
      })
  }
  return prices
}

/** Keeps the timer's interrupts, which a board suffers too, and drops the rare stall of milliseconds. */
function middleMean(cycles: number[]): number {
  const median = cycles.toSorted((a, b) => a - b)[(cycles.length - 1) >> 1]
  const usual = cycles.filter(value => value < 1.5 * median + 2000)
  return usual.length > 0 ? usual.reduce((sum, value) => sum + value) / usual.length : median
}
