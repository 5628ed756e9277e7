import { rgb565 } from "handcart"

/** The game's sixteen colours, by the letter that draws each. A dot is transparent. */
export const palette = {
  k: rgb565(40, 32, 56), // ink
  s: rgb565(112, 116, 144), // slate
  l: rgb565(192, 196, 208), // light grey
  w: rgb565(255, 248, 232), // white
  d: rgb565(32, 88, 72), // dark green
  g: rgb565(64, 140, 88), // green
  G: rgb565(120, 188, 96), // grass
  L: rgb565(184, 224, 112), // lime
  y: rgb565(255, 212, 80), // yellow
  o: rgb565(240, 136, 56), // orange
  r: rgb565(216, 64, 72), // red
  b: rgb565(136, 84, 56), // brown
  t: rgb565(240, 212, 152), // tan
  B: rgb565(64, 132, 208), // blue
  c: rgb565(152, 216, 240), // cyan
  p: rgb565(152, 92, 200), // purple
}
