// Keeps a game's progress when the power is off. docs/saves.md describes how it is stored.
import { store } from "#board"
import { readRecord, recordKey, writeRecord } from "./save-record"
import { parseOwn } from "./std/json"

/** Only what JSON can hold: numbers, strings, booleans, null, and arrays and plain objects of those. */
type Plain<T> = { [Key in keyof T]: T[Key] extends (...args: never[]) => unknown ? never : Plain<T[Key]> }

type Fields = Record<string, unknown>

/**
 * A record that survives a restart, a new flash of the game, and new fields in a later version of it.
 *
 * ```ts
 * const save = new Save("progress", { best: 0, name: "AAA" })
 * const progress = await save.load()
 * progress.best = 1200
 * await save.save(progress)
 * ```
 */
export class Save<Values extends object> {
  private readonly key: string
  private readonly defaultText: string

  /** `name` tells this record from the game's others. Other games have their own, whatever they call them. */
  constructor(
    private readonly name: string,
    defaults: Values & Plain<Values>,
  ) {
    this.key = recordKey(store.owner, name)
    this.defaultText = JSON.stringify(defaults, refuseNonFinite)
  }

  /** A new copy of the defaults. */
  defaults(): Values {
    return parseOwn(this.defaultText) as Values
  }

  /** What was last saved. A field that is missing there, or has changed its type since, has its default. */
  async load(): Promise<Values> {
    const text = await readRecord(this.key)
    return text === "" ? this.defaults() : (withDefaults(parseOwn(text), this.defaults()) as Values)
  }

  /**
   * Writes the values, unless they are saved already. If the board's store is full it warns, keeps the last save and
   * gives false. Save at a checkpoint, not in every frame: a write takes some milliseconds and wears the flash.
   */
  async save(values: Values): Promise<boolean> {
    const isSaved = await writeRecord(this.key, JSON.stringify(values, refuseNonFinite))
    if (!isSaved) console.warn(`The store is full, so "${this.name}" was not saved.`)
    return isSaved
  }

  /** Forgets what was saved, and frees its room. */
  async reset(): Promise<void> {
    await writeRecord(this.key, "")
  }
}

/** JSON would write null for it, and the game would later load that as a number. */
function refuseNonFinite(field: string, value: unknown): unknown {
  if (typeof value === "number" && !Number.isFinite(value))
    throw new RangeError(`"${field}" is ${value}, and a save holds only finite numbers.`)
  return value
}

function withDefaults(saved: unknown, fallback: unknown): unknown {
  if (saved === undefined) return fallback
  if (saved === null || fallback === null) return saved
  if (typeof saved !== typeof fallback || Array.isArray(saved) !== Array.isArray(fallback)) return fallback
  if (typeof saved !== "object" || Array.isArray(saved)) return saved
  const [fields, defaults] = [saved as Fields, fallback as Fields]
  for (const name of Object.keys(defaults)) fields[name] = withDefaults(fields[name], defaults[name])
  return fields
}
