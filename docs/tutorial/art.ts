import { Bitmap, rgb565, transformed } from "handcart"

export const GRASS = rgb565(84, 160, 76)
export const WHITE = rgb565(255, 255, 255)
export const INK = rgb565(28, 24, 48)

const COLORS = {
  k: INK,
  w: WHITE,
  s: rgb565(250, 200, 160),
  r: rgb565(214, 56, 56),
  b: rgb565(56, 100, 210),
  c: rgb565(130, 190, 250),
  g: rgb565(28, 96, 52),
  l: rgb565(44, 128, 60),
  t: rgb565(112, 72, 40),
  y: rgb565(255, 216, 64),
  o: rgb565(208, 140, 24),
  p: rgb565(160, 80, 200),
}

/** @bake */
function draw(rows: string[], frames = 1): Bitmap {
  return transformed(Bitmap.fromRows(rows, COLORS, { frames }), { scale: 2 })
}

// prettier-ignore
export const HERO = draw([
  "..rrrr..",
  ".rrrrrrr",
  "..sksk..",
  "..ssss..",
  ".bbbbbb.",
  ".sbbbbs.",
  "..bbbb..",
  "..k..k..",
])

// prettier-ignore
export const MILLER = draw([
  "..wwww..",
  ".wwwwww.",
  "..ksks..",
  "..swws..",
  ".ttwwtt.",
  ".stttts.",
  "..tttt..",
  "..k..k..",
])

// prettier-ignore
export const SLIME = draw([
  "........",
  "........",
  "...pp...",
  "..pppp..",
  ".pwppwp.",
  ".pkppkp.",
  "pppppppp",
  ".pppppp.",
])

// prettier-ignore
export const COIN = draw([
  "........",
  "...yy...",
  "..ywyo..",
  "..yyyo..",
  "..yyyo..",
  "...oo...",
  "........",
  "........",
])

/** Nothing, a tree and water. */
// prettier-ignore
export const TILES = draw([
  "........" + "..llll.." + "bbbbbbbb",
  "........" + ".llllgg." + "bccbbbbb",
  "........" + "lllllggg" + "bbbbbbbb",
  "........" + "llllgggg" + "bbbbbbbb",
  "........" + ".lggggg." + "bbbbbbbb",
  "........" + "..gggg.." + "bbbbbccb",
  "........" + "...tt..." + "bbbbbbbb",
  "........" + "...tt..." + "bbbbbbbb",
], 3)
