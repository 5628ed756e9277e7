// PICO-8 carts, as text or as a picture. Both come to the same thing: the part of PICO-8's memory that a cart fills.
import { refuse } from "./fault"
import { linesOf, textOf } from "./files"
import { CLEAR, paint, type Picture } from "./picture"
import { decodePng } from "./png"

enum Address {
  Sprites = 0x0000,
  SharedMap = 0x1000,
  Map = 0x2000,
  Flags = 0x3000,
  Music = 0x3100,
  Sfx = 0x3200,
  End = 0x4300,
}

const SFX_BYTES = 68
const NOTES = 32
const DEFAULT_SPEED = 16
/** Four channels with their bit of silence set. */
const EMPTY_PATTERN = Buffer.of(0x41, 0x42, 0x43, 0x44)

const PALETTE = [
  0x000000, 0x1d2b53, 0x7e2553, 0x008751, 0xab5236, 0x5f574f, 0xc2c3c7, 0xfff1e8, 0xff004d, 0xffa300, 0xffec27,
  0x00e436, 0x29adff, 0x83769c, 0xff77a8, 0xffccaa,
]

interface Section {
  start: Address
  end: Address
  /** The hexadecimal digits in a line. */
  digits: number
  decode(line: string): Uint8Array
}

const fromHex = (digits: string): Buffer => Buffer.from(digits, "hex")

const SECTIONS = new Map<string, Section>([
  [
    "__gfx__",
    { start: Address.Sprites, end: Address.Map, digits: 128, decode: line => fromHex(line.replace(/(.)(.)/g, "$2$1")) },
  ],
  ["__map__", { start: Address.Map, end: Address.Flags, digits: 256, decode: fromHex }],
  ["__gff__", { start: Address.Flags, end: Address.Music, digits: 256, decode: fromHex }],
  ["__music__", { start: Address.Music, end: Address.Sfx, digits: 10, decode: decodePattern }],
  ["__sfx__", { start: Address.Sfx, end: Address.End, digits: 168, decode: decodeSfx }],
])

export function readCartText(bytes: Buffer): Buffer {
  const lines = linesOf(textOf(bytes))
  if (!/^pico-8 cartridge/i.test(lines.find(line => line.trim())?.trim() ?? "")) refuse("It is not a PICO-8 cart.")
  const memory = Buffer.alloc(Address.End).fill(EMPTY_PATTERN, Address.Music, Address.Sfx)
  for (let at = Address.Sfx; at < Address.End; at += SFX_BYTES) memory[at + NOTES * 2 + 1] = DEFAULT_SPEED

  let section: Section | undefined
  let at = 0
  lines.forEach((line, index) => {
    const text = line.replace(/\s/g, "")
    if (/^__[\w:-]+__$/.test(text)) {
      section = SECTIONS.get(text.toLowerCase())
      at = section?.start ?? 0
    } else if (section && text) {
      if (text.length !== section.digits || /[^\da-f]/i.test(text))
        refuse(`Line ${index + 1} should be ${section.digits} hexadecimal digits.`)
      if (at >= section.end) refuse(`Line ${index + 1} is one more than its section can have.`)
      const decoded = section.decode(text)
      memory.set(decoded, at)
      at += decoded.length
    }
  })
  return memory
}

/** A byte of memory is in the lowest two bits of a pixel's four channels. */
export function readCartPng(bytes: Buffer): Buffer {
  const { width, height, data } = decodePng(bytes)
  if (width !== 160 || height !== 205) refuse(`It is ${width}x${height}, and a PICO-8 cart is 160x205.`)
  const memory = Buffer.alloc(Address.End)
  for (let at = 0; at < memory.length; at++) {
    const [red, green, blue, alpha] = data.subarray(at * 4, at * 4 + 4).map(channel => channel & 3)
    memory[at] = (alpha << 6) | (red << 4) | (green << 2) | blue
  }
  return memory
}

/** The text gathers the channels' top bits into a byte of their own. */
function decodePattern(line: string): Uint8Array {
  const [flags, ...channels] = fromHex(line)
  return Uint8Array.from(channels, (channel, i) => (channel & 0x7f) | (((flags >> i) & 1) << 7))
}

/** The text has the four settings first, and five digits a note. */
function decodeSfx(line: string): Uint8Array {
  const sfx = Buffer.alloc(SFX_BYTES)
  for (let note = 0; note < NOTES; note++) {
    const digits = parseInt(line.slice(8 + note * 5, 13 + note * 5), 16)
    const [pitch, waveform, volume, effect] = [
      (digits >> 12) & 0x3f,
      (digits >> 8) & 0xf,
      (digits >> 4) & 7,
      digits & 7,
    ]
    sfx.writeUInt16LE(
      pitch | ((waveform & 7) << 6) | (volume << 9) | (effect << 12) | ((waveform >> 3) << 15),
      note * 2,
    )
  }
  sfx.set(fromHex(line.slice(0, 8)), NOTES * 2)
  return sfx
}

/** The fields of the engine's `Cart`. */
export function partsOf(memory: Buffer): Record<string, Buffer> {
  return {
    sprites: memory.subarray(Address.Sprites, Address.Map),
    flags: memory.subarray(Address.Flags, Address.Music),
    map: Buffer.concat([memory.subarray(Address.Map, Address.Flags), memory.subarray(Address.SharedMap, Address.Map)]),
    sfx: memory.subarray(Address.Sfx, Address.End),
    music: memory.subarray(Address.Music, Address.Sfx),
  }
}

/** The sprites up to the last that is not blank, with colour 0 transparent. */
export function spritesOf(memory: Buffer): Picture[] {
  const sprites = Array.from({ length: 256 }, (_, n) =>
    paint(8, 8, (x, y) => {
      const color = (memory[((n >> 4) * 8 + y) * 64 + (n & 15) * 4 + (x >> 1)] >> ((x & 1) * 4)) & 0xf
      return color === 0 ? CLEAR : PALETTE[color]
    }),
  )
  const last = sprites.findLastIndex(({ pixels }) => pixels.some(pixel => pixel !== CLEAR))
  return sprites.slice(0, Math.max(0, last) + 1)
}
