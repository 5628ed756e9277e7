import { Bitmap, rotations } from "handcart"
import { palette } from "./palette"

/** Two steps each of walking down, up and right. */
// prettier-ignore
export const knightArt = Bitmap.fromSheet([
  [
    ".......rrr...... .......rrr...... ......rrr....... ......rrr....... ...rrrr......... ...rrrr.........",
    "......rrr....... ......rrr....... .......rrr...... .......rrr...... ..rrrrrr........ ..rrrrrr........",
    "....kkkrrkkk.... ....kkkrrkkk.... ....kkkrrkkk.... ....kkkrrkkk.... ..rrkkrrkkk..... ..rrkkrrkkk.....",
    "...klwwllllsk... ...klwwllllsk... ...klwwrrllsk... ...klwwrrllsk... ..rklwwllllk.... ..rklwwllllk....",
    "...klwlllllsk... ...klwlllllsk... ...klwlrrllsk... ...klwlrrllsk... ...klwllllllk... ...klwllllllk...",
    "...kkkkkkkkkk... ...kkkkkkkkkk... ...klllrlllsk... ...klllrlllsk... ...klllkkkkkk... ...klllkkkkkk...",
    "...klkykkyksk... ...klkykkyksk... ...klllllllsk... ...klllllllsk... ...klllkkkykk... ...klllkkkykk...",
    "...kllllllssk... ...kllllllssk... ...kllllllssk... ...kllllllssk... ...kslllllllk... ...kslllllllk...",
    "..kkkssssskkkk.. ..kkkssssskkkk.. ..kkksssssskkk.. ..kkksssssskkk.. ...rksssssskk... ...rksssssskk...",
    ".kllkBByyBkyyyk. .kllkBByyBkyyyk. .kbkrrrrrrrrklk. .kbkrrrrrrrrklk. ..rrkBBllBkyk... ..rrkBBllBkyk...",
    ".kllkByyyykyryk. .kllkByyyykyryk. .kbkrrrrrrrrklk. .kbkrrrrrrrrklk. ..rrkBBllBkyk... ..rrkBBllBkyk...",
    "..kkkBByyBkyyyk. ..kkkBByyBkyyyk. .kbkrrrrrrrrkk.. .kbkrrrrrrrrkk.. .rrrkBBBllkyk... .rrrkBBBllkyk...",
    "....kbbbbbbkyk.. ....kbbbbbbkyk.. ..kkrrrrrrrrk... ..kkrrrrrrrrk... .rrkkbbbbbkk.... .rrkkbbbbbkk....",
    "....kllkkssk.... ....ksskkllk.... ....kllkkssk.... ....ksskkllk.... ....kllkkssk.... .....kllsk......",
    "....kllk.kk..... .....kk.kllk.... ....kllk.kk..... .....kk.kllk.... ...kllk..kssk... .....klllk......",
    ".....kk......... .........kk..... .....kk......... .........kk..... ....kk....kk.... ......kkk.......",
  ],
], palette)

// prettier-ignore
const uprightSword = Bitmap.fromSheet([
  [
    "................",
    "................",
    "................",
    ".......w........",
    "......wwl.......",
    "......wwl.......",
    "......wwl.......",
    "......wwl.......",
    "......wwl.......",
    "......wwl.......",
    "......wwl.......",
    "....yyyyyyy.....",
    ".......b........",
    ".......b........",
    ".......y........",
    "................",
  ],
], palette)
/** Pointing up, right, down and left. */
export const swordArt = rotations(uprightSword, 4)

/** Two frames of a slime, and two of a spider. */
// prettier-ignore
export const monsterArt = Bitmap.fromSheet([
  [
    "................ ................ ................ ................",
    "................ ................ ................ ................",
    "................ ................ .....kkkkkk..... .....kkkkkk.....",
    "......kkkk...... ................ .l..kppppppk..l. ....kppppppk....",
    "....kkGGGGkk.... ................ l.l.kppwwppk.l.l .ll.kppwwppk.ll.",
    "...kGGGGGGGGk... ................ l..lkppppppkl..l l..lkppppppkl..l",
    "..kGwGGGGGGwGk.. ....kkkkkkkk.... ...lkppppppkl... l..lkppppppkl..l",
    "..kGGGGGGGGGGk.. ..kkGGGGGGGGkk.. .ll.kkppppkk.ll. ....kkppppkk....",
    ".kGGGkGGGGkGGGk. .kGGwGGGGGGwGGk. l..lkkkkkkkkl..l .lllkkkkkkkklll.",
    ".kGGGkGGGGkGGGk. kGGGGkGGGGkGGGGk ...lkrkkkkrkl... l..lkrkkkkrkl..l",
    ".kGGGGGGGGGGGGk. kGGGGkGGGGkGGGGk ..l.kkkkkkkk.l.. l.l.kkkkkkkk.l.l",
    ".kgGGGGkkGGGGgk. kgGGGGGkkGGGGGgk .l.l.kw..wk.l.l. ..l.lkw..wkl.l..",
    ".kggGGGGGGGGggk. kggGGGGGGGGGGggk .l.l..w..w..l.l. .l..l.w..w.l..l.",
    "..kggggggggggk.. .kggggggggggggk. ...l........l... ....l......l....",
    "...kkkkkkkkkk... ..kkkkkkkkkkkk.. ................ ................",
    "................ ................ ................ ................",
  ],
], palette)
