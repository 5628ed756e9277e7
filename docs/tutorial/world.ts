import { textMap, TileFlag } from "handcart/level"
import { TILES } from "./art"

export const WORLD = textMap(
  [
    "TTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTT",
    "T             ~~               T",
    "T  T          ~~      o    T   T",
    "T        o    ~~               T",
    "T     T       ~~   T           T",
    "T             ~~         s     T",
    "T    M        ~~               T",
    "T    @    o           s    o   T",
    "T                              T",
    "T             ~~               T",
    "T  T          ~~    T      T   T",
    "T         T   ~~               T",
    "T    o        ~~        s      T",
    "T             ~~               T",
    "TTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTT",
  ],
  TILES,
  {
    T: { tile: 1, flags: TileFlag.Solid },
    "~": { tile: 2, flags: TileFlag.Solid },
    "@": { tile: 0, spawn: "hero" },
    M: { tile: 0, spawn: "miller" },
    o: { tile: 0, spawn: "coin" },
    s: { tile: 0, spawn: "slime" },
  },
)
