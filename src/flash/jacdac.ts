// Jacdac packets over a serial line, as the firmware's USB bridge carries them between the lines of its log.
// See the Jacdac specification: "Protocol", and the "USB Bridge" service.

export interface Packet {
  /** A device's id; in a broadcast, a class of service. */
  device: bigint
  flags: number
  service: number
  command: number
  data: Buffer
}

export const Flag = { command: 0x01, wantsAck: 0x02, broadcast: 0x04 } as const

const USB_BRIDGE_CLASS = 0x18f61a4an
const BRIDGE_COMMANDS = { packets: 0x81, log: 0x83 }

const FRAME_HEADER_BYTES = 12
const PACKET_HEADER_BYTES = 4

const ESCAPE = 0xfe
const LITERAL_ESCAPE = 0xf8
const FRAME_START = 0xfc
const FRAME_END = 0xfd

/** A frame of one packet. Its first two bytes are its CRC, which an acknowledgement quotes. */
export function encodeFrame({ device, flags, service, command, data }: Packet): Buffer {
  const size = PACKET_HEADER_BYTES + padded(data.length)
  const frame = Buffer.alloc(FRAME_HEADER_BYTES + size)
  frame.set([size, flags], 2)
  frame.writeBigUint64LE(device, 4)
  frame.set([data.length, service, command & 0xff, command >> 8, ...data], FRAME_HEADER_BYTES)
  frame.writeUint16LE(crc16(frame.subarray(2)))
  return frame
}

/** The frame that asks the bridge to pass something on. An RP2040 sends nothing at all before it has had one. */
export function enabling(what: keyof typeof BRIDGE_COMMANDS): Buffer {
  const flags = Flag.command | Flag.broadcast
  return encodeFrame({ device: USB_BRIDGE_CLASS, flags, service: 0, command: BRIDGE_COMMANDS[what], data: Buffer.of() })
}

/** A frame that was damaged on its way has no packets. */
export function decodeFrame(frame: Buffer): Packet[] {
  const end = FRAME_HEADER_BYTES + frame[2]
  if (!(end <= frame.length) || frame.readUint16LE() !== crc16(frame.subarray(2, end))) return []
  const packets: Packet[] = []
  for (let at = FRAME_HEADER_BYTES; at + PACKET_HEADER_BYTES <= end; at += PACKET_HEADER_BYTES + padded(frame[at])) {
    const data = frame.subarray(at + PACKET_HEADER_BYTES, at + PACKET_HEADER_BYTES + frame[at])
    const command = frame.readUint16LE(at + 2)
    packets.push({ device: frame.readBigUint64LE(4), flags: frame[3], service: frame[at + 1], command, data })
  }
  return packets
}

export function toSerial(frame: Uint8Array): Buffer {
  const escaped = [...frame].flatMap(byte => (byte === ESCAPE ? [ESCAPE, LITERAL_ESCAPE] : byte))
  return Buffer.from([ESCAPE, FRAME_START, ...escaped, ESCAPE, FRAME_END])
}

/** Gives a function that takes serial bytes as they come, and sorts them into frames and lines of the log. */
export function fromSerial(to: { frame?(frame: Buffer): void; line?(line: string): void }): (bytes: Buffer) => void {
  let frame: number[] | undefined
  let line: number[] = []
  let escaped = false

  function take(byte: number): void {
    if (frame) frame.push(byte)
    else if (byte !== 0x0a) line.push(byte)
    else {
      to.line?.(Buffer.from(line).toString().trimEnd())
      line = []
    }
  }

  return bytes => {
    for (const byte of bytes) {
      if (!escaped) {
        if (byte !== ESCAPE) take(byte)
      } else if (byte === LITERAL_ESCAPE) take(ESCAPE)
      else if (byte === FRAME_START) frame = []
      else if (byte === FRAME_END && frame) {
        to.frame?.(Buffer.from(frame))
        frame = undefined
      }
      escaped = byte === ESCAPE
    }
  }
}

function padded(length: number): number {
  return (length + 3) & ~3
}

/** CRC-16/CCITT-FALSE. */
function crc16(bytes: Uint8Array): number {
  let crc = 0xffff
  for (const byte of bytes) {
    crc ^= byte << 8
    for (let bit = 0; bit < 8; bit++) crc = ((crc << 1) ^ (crc & 0x8000 ? 0x1021 : 0)) & 0xffff
  }
  return crc
}
