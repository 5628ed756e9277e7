/** Five bits of red, six of green and five of blue, from the top down: 0xf800, 0x07e0 and 0x001f. */
export type Color = number

/** Makes a colour from three channels of 0 to 255, keeping their top 5, 6 and 5 bits. */
export function rgb565(r: number, g: number, b: number): Color {
  return ((r & 0xf8) << 8) | ((g & 0xfc) << 3) | ((b & 0xf8) >> 3)
}
