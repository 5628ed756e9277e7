import { rgb565 } from "handcart"

/** The game's colours, by the letter that draws each. A dot is transparent. */
export const palette = {
  k: rgb565(16, 12, 28), // black
  _: rgb565(48, 44, 68), // floor
  d: rgb565(68, 64, 96), // dark stone
  s: rgb565(104, 104, 140), // stone
  l: rgb565(168, 176, 200), // steel
  w: rgb565(255, 255, 255), // white
  y: rgb565(255, 212, 72), // yellow
  o: rgb565(232, 132, 48), // orange
  r: rgb565(224, 56, 72), // red
  m: rgb565(112, 36, 64), // maroon
  b: rgb565(124, 76, 48), // brown
  g: rgb565(48, 144, 88), // green
  G: rgb565(128, 224, 104), // light green
  B: rgb565(40, 88, 168), // blue
  c: rgb565(104, 176, 240), // light blue
  p: rgb565(176, 104, 216), // purple
}
