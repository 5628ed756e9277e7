// Each number is a row of eight pixels, and each 1 is lit.
import { FrameBuffer, MONO_HLSB } from "handcart"

/** A wall cell on its own. */
// prettier-ignore
export const POST = new FrameBuffer([
  0b00000000,
  0b00111100,
  0b01000010,
  0b01000010,
  0b01000010,
  0b01000010,
  0b00111100,
  0b00000000,
], 8, 8, MONO_HLSB)

/** These open two posts into one wall. */
export const JOIN_ACROSS = new FrameBuffer([0xf0, 0, 0, 0, 0, 0xf0], 4, 6, MONO_HLSB)
export const JOIN_DOWN = new FrameBuffer([0x84, 0x84, 0x84, 0x84], 6, 4, MONO_HLSB)

// prettier-ignore
export const BRICKS = new FrameBuffer([
  0b11111111,
  0b10001000,
  0b10001000,
  0b11111111,
  0b00100010,
  0b00100010,
  0b11111111,
  0b00000000,
], 8, 8, MONO_HLSB)

/** Facing up, down, left and right. */
// prettier-ignore
export const ROBOT = [
  new FrameBuffer([
    0b00011000,
    0b01111110,
    0b11111111,
    0b11111111,
    0b11111111,
    0b01111110,
    0b01100110,
    0b00000000,
  ], 8, 8, MONO_HLSB),
  new FrameBuffer([
    0b00011000,
    0b01111110,
    0b11011011,
    0b11011011,
    0b11111111,
    0b01111110,
    0b01100110,
    0b00000000,
  ], 8, 8, MONO_HLSB),
  new FrameBuffer([
    0b00001100,
    0b01111110,
    0b10101111,
    0b10101111,
    0b11111111,
    0b01111110,
    0b01101100,
    0b00000000,
  ], 8, 8, MONO_HLSB),
  new FrameBuffer([
    0b00110000,
    0b01111110,
    0b11110101,
    0b11110101,
    0b11111111,
    0b01111110,
    0b00110110,
    0b00000000,
  ], 8, 8, MONO_HLSB),
]

/** Two frames of fluttering. */
// prettier-ignore
export const FLAG = [
  new FrameBuffer([
    0b00111000,
    0b00111110,
    0b00111110,
    0b00100110,
    0b00100000,
    0b00100000,
    0b01110000,
    0b00000000,
  ], 8, 8, MONO_HLSB),
  new FrameBuffer([
    0b00100110,
    0b00111110,
    0b00111110,
    0b00111000,
    0b00100000,
    0b00100000,
    0b01110000,
    0b00000000,
  ], 8, 8, MONO_HLSB),
]

/** Two frames of drifting. */
// prettier-ignore
export const GHOST = [
  new FrameBuffer([
    0b00111100,
    0b01000010,
    0b10100101,
    0b10100101,
    0b10000001,
    0b10000001,
    0b10100101,
    0b11011011,
  ], 8, 8, MONO_HLSB),
  new FrameBuffer([
    0b00111100,
    0b01000010,
    0b10100101,
    0b10100101,
    0b10000001,
    0b10011001,
    0b10000001,
    0b01100110,
  ], 8, 8, MONO_HLSB),
]

// prettier-ignore
export const SPRING = new FrameBuffer([
  0b01111100,
  0b00011000,
  0b01100000,
  0b00011000,
  0b01100000,
  0b00011000,
  0b01111100,
  0b00000000,
], 8, 8, MONO_HLSB)

// prettier-ignore
export const WATCH = new FrameBuffer([
  0b00111000,
  0b01000100,
  0b10010010,
  0b10011010,
  0b10000010,
  0b01000100,
  0b00111000,
  0b00000000,
], 8, 8, MONO_HLSB)
