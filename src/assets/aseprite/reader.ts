import { damaged } from "../fault"

/** Reads the types of Aseprite's file format, in order. */
export class Reader {
  private at = 0

  constructor(private readonly data: Buffer) {}

  bytes(length: number): Buffer {
    if (length < 0 || this.at + length > this.data.length) damaged("it is cut short")
    return this.data.subarray(this.at, (this.at += length))
  }

  skip(length: number): this {
    this.bytes(length)
    return this
  }

  rest(): Buffer {
    return this.bytes(this.data.length - this.at)
  }

  byte(): number {
    return this.bytes(1)[0]
  }

  word(): number {
    return this.bytes(2).readUInt16LE()
  }

  short(): number {
    return this.bytes(2).readInt16LE()
  }

  dword(): number {
    return this.bytes(4).readUInt32LE()
  }

  string(): string {
    return this.bytes(this.word()).toString()
  }

  /** A frame or a chunk: it starts with its length, which counts itself. */
  block(): Reader {
    return new Reader(this.bytes(this.dword() - 4))
  }
}
