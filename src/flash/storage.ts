// The firmware's storage area, which upstream calls fstor: a log of settings in one of two banks, then the program.
import { UserError } from "../errors"

export const PAGE_BYTES = 4096

const STORE_MAGIC = [0x52545346, 0x6becea0a] as const
const STORE_HEADER_BYTES = 24
const ENTRY_BYTES = 24
const KEY_BYTES = 16
const UNWRITTEN = 0xffffffff

const PROGRAM_KEY = "*prog"
const PROGRAM_MAGIC = [0x8d8abd53, 0xb27c4b2b] as const
const PROGRAM_HEADER_BYTES = 128

/** Values by key, as the firmware holds them. A game's keys begin with ":". */
export type Settings = Map<string, Uint8Array>

/** A storage area that holds a program, and the settings of `previous` if that is given. */
export function storageImage(bytecode: Uint8Array, sizeBytes: number, previous?: Uint8Array): Uint8Array {
  return packStorage(sizeBytes, previous ? readSettings(previous) : new Map(), bytecode)
}

export function packStorage(sizeBytes: number, settings: Settings, bytecode?: Uint8Array): Uint8Array {
  const image = new Uint8Array(sizeBytes).fill(0xff)
  const bankBytes = bankSize(sizeBytes)
  const pageCounts = (sizeBytes / PAGE_BYTES) | ((bankBytes / PAGE_BYTES) << 16)
  image.set(words(...STORE_MAGIC, 1, PAGE_BYTES, pageCounts, 0))

  let entryAt = STORE_HEADER_BYTES
  const add = (key: string, value: Uint8Array, valueAt: number): void => {
    image.fill(0, entryAt, entryAt + KEY_BYTES).set(new TextEncoder().encode(key), entryAt)
    image.set(words(valueAt, value.length), entryAt + KEY_BYTES)
    image.set(value, valueAt)
    entryAt += ENTRY_BYTES
  }

  if (bytecode) {
    const limit = largestProgram(sizeBytes)
    if (bytecode.length > limit)
      throw new UserError(`The game takes ${bytecode.length} bytes, and this board has room for ${limit}.`)
    add(PROGRAM_KEY, programRecord(bytecode), 2 * bankBytes)
  }

  // Entries grow up from the bank's start and values down from its end, with an unwritten entry between them.
  let valueAt = bankBytes
  for (const [key, value] of settings) {
    valueAt -= Math.ceil(value.length / 8) * 8
    if (entryAt + 2 * ENTRY_BYTES > valueAt)
      throw new UserError(`The saves do not fit in the ${bankBytes / 1024} KB that this board has for them.`)
    add(key, value, valueAt)
  }
  return image
}

/** The live settings of a storage area. An area that was never formatted has none. */
export function readSettings(storage: Uint8Array): Settings {
  // The firmware deletes a setting by writing an empty value.
  return new Map([...readEntries(storage)].filter(([key, value]) => !key.startsWith("*") && value.length > 0))
}

/** The program in a storage area, if there is a whole one. */
export function readProgram(storage: Uint8Array): Uint8Array | undefined {
  const record = readEntries(storage).get(PROGRAM_KEY)
  if (!record || wordAt(record, 0) !== PROGRAM_MAGIC[0] || wordAt(record, 8) !== PROGRAM_MAGIC[1]) return undefined
  return record.subarray(PROGRAM_HEADER_BYTES)
}

/** Where `packStorage` puts the program's first byte. All the settings lie before its page. */
export function programOffset(sizeBytes: number): number {
  return 2 * bankSize(sizeBytes) + PROGRAM_HEADER_BYTES
}

/** The firmware never hands out its last page. */
function largestProgram(sizeBytes: number): number {
  return sizeBytes - PAGE_BYTES - programOffset(sizeBytes)
}

function bankSize(sizeBytes: number): number {
  return sizeBytes / 16
}

function readEntries(storage: Uint8Array): Settings {
  const bankBytes = bankSize(storage.length)
  const [bank] = [0, bankBytes]
    .filter(at => wordAt(storage, at) === STORE_MAGIC[0] && wordAt(storage, at + 4) === STORE_MAGIC[1])
    .sort((a, b) => wordAt(storage, b + 8) - wordAt(storage, a + 8) || b - a)
  const entries: Settings = new Map()
  if (bank === undefined) return entries

  for (let at = bank + STORE_HEADER_BYTES; at + ENTRY_BYTES <= bank + bankBytes; at += ENTRY_BYTES) {
    const start = wordAt(storage, at + KEY_BYTES)
    if (start === UNWRITTEN) break
    const end = start + wordAt(storage, at + KEY_BYTES + 4)
    const key = new TextDecoder().decode(storage.subarray(at, at + KEY_BYTES)).split("\0")[0]
    // An entry that lost power halfway points outside the area.
    if (end <= storage.length) entries.set(key, storage.subarray(start, end))
  }
  return entries
}

function programRecord(bytecode: Uint8Array): Uint8Array {
  const fnv1a = bytecode.reduce((hash, byte) => Math.imul(hash ^ byte, 0x1000193), 0x811c9dc5)
  const record = new Uint8Array(PROGRAM_HEADER_BYTES + bytecode.length)
  record.set(words(PROGRAM_MAGIC[0], bytecode.length, PROGRAM_MAGIC[1], fnv1a))
  record.set(bytecode, PROGRAM_HEADER_BYTES)
  return record
}

function words(...values: number[]): Uint8Array {
  return new Uint8Array(Uint32Array.from(values).buffer)
}

function wordAt(bytes: Uint8Array, offset: number): number {
  return new DataView(bytes.buffer, bytes.byteOffset).getUint32(offset, true)
}
