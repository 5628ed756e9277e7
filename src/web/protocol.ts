// What the server tells the page. An exported file holds one `Loaded` in place of a server.
import type { Cartridge } from "../cartridge"
import type { Place } from "../errors"
import type { InputChange } from "../sim/input-script"

/** Sent once, as a page connects. */
export interface Catalog {
  /** The first is the one that the command named. */
  games: string[]
  boards: { id: string; name: string }[]
  /** The folder that relative paths in places start from, for links to an editor. */
  folder: string
}

/** A game, and what its run starts from. */
export interface Loaded {
  cartridge: Cartridge
  seed: number
  storage?: Uint8Array
  /** From `--input`. A run that plays one is not the user's own, and keeps no saves. */
  input?: InputChange[]
}

export interface Problem {
  message: string
  place?: Place
}

export type Message =
  | { type: "catalog"; catalog: Catalog }
  | { type: "building" }
  | { type: "built"; game: Loaded }
  | { type: "failed"; problem: Problem }

/** JSON, with byte arrays as `{ "$bytes": base64 }`. */
export function encode(value: Message | Loaded | Uint8Array): string {
  return JSON.stringify(value, function (this: Record<string, unknown>, key, converted: unknown) {
    // By now a Node Buffer has been through its own toJSON, so look at the original.
    const original = this[key]
    if (!(original instanceof Uint8Array)) return converted
    return { $bytes: btoa(Array.from(original, byte => String.fromCharCode(byte)).join("")) }
  })
}

export function decode<T extends Message | Loaded | Uint8Array | null>(text: string): T {
  return JSON.parse(text, (_key, value: { $bytes?: string } | null) =>
    typeof value?.$bytes === "string" ? Uint8Array.from(atob(value.$bytes), char => char.charCodeAt(0)) : value,
  ) as T
}
