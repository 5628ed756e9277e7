import type { KeyPath } from "../json-file"

/** Something wrong with a board, and the values to blame. The one nearest the user's own file is shown. */
export class BoardFault extends Error {
  readonly paths: KeyPath[]

  constructor(message: string, ...paths: KeyPath[]) {
    super(message)
    this.paths = paths
  }
}

/** "1, 2 or 3" */
export function oneOf(choices: readonly (string | number)[]): string {
  return new Intl.ListFormat("en-GB", { type: "disjunction" }).format(choices.map(String))
}

export function hex(byte: number): string {
  return `0x${byte.toString(16).toUpperCase().padStart(2, "0")}`
}
