/** An imported PICO-8 cart. Each part is read-only, is laid out as in PICO-8's memory, and takes flash only if it is read. */
export interface Cart {
  /** 128x128 pixels, 64 bytes a row. The low four bits of a byte are its left pixel. */
  readonly sprites: Buffer
  /** A byte for each of the 256 sprites. */
  readonly flags: Buffer
  /** 128x64 cells, a byte each, row by row. Rows 32 to 63 are a copy of the lower half of `sprites`. */
  readonly map: Buffer
  /**
   * 64 effects of 68 bytes: 32 notes, then a byte each for the filters, the speed, and the loop's start and end. A note
   * is a "u16" with the pitch in bits 0-5, waveform in 6-8, volume in 9-11, effect in 12-14 and custom instrument in 15.
   */
  readonly sfx: Buffer
  /**
   * 64 patterns of 4 bytes, one a channel: the effect in bits 0-5, and silence in bit 6. Bit 7 of the first three bytes
   * means loop start, loop back and stop.
   */
  readonly music: Buffer
}
