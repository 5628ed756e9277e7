import { Bitmap } from "handcart"
import { palette } from "./palette"

/** Three frames facing down, three facing up, two facing right and two facing left. */
export const foxArt = Bitmap.fromSheet(
  [
    [
      "..kk........kk.. ..kk........kk.. ..kk........kk.. ..kk........kk.. ..kk........kk.. ..kk........kk..",
      "..kok......kok.. ..kok......kok.. ..kok......kok.. ..kbk......kbk.. ..kbk......kbk.. ..kbk......kbk..",
      "..kwok....kowk.. ..kwok....kowk.. ..kwok....kowk.. ..kook....kook.. ..kook....kook.. ..kook....kook..",
      "..kwookkkkoowk.. ..kwookkkkoowk.. ..kwookkkkoowk.. ..koookkkkoook.. ..koookkkkoook.. ..koookkkkoook..",
      "..kooooooooook.. ..kooooooooook.. ..kooooooooook.. ..kooooooooook.. ..kooooooooook.. ..kooooooooook..",
      ".kooooooooooook. .kooooooooooook. .kooooooooooook. .kooooooooooook. .kooooooooooook. .kooooooooooook.",
      ".kookooooookook. .kookooooookook. .kookooooookook. .kooooooooooook. .kooooooooooook. .kooooooooooook.",
      "kwwokooooookowwk kwwokooooookowwk kwwokooooookowwk kwoooooooooooowk kwoooooooooooowk kwoooooooooooowk",
      ".kwwwwokkowwwwk. .kwwwwokkowwwwk. .kwwwwokkowwwwk. .kwoooooooooowk. .kwoooooooooowk. .kwoooooooooowk.",
      "..kkwwwwwwwwkk.. ..kkwwwwwwwwkk.. ..kkwwwwwwwwkk.. ..kkooooooookk.. ..kkooooooookk.. ..kkooooooookk..",
      "...krrrrrrrrk... ...krrrrrrrrk... ...krrrrrrrrk... ...krrrrrrrrk... ...krrrrrrrrk... ...krrrrrrrrk...",
      "..kooowwwrrook.. ..kooowwwrrook.. ..kooowwwrrook.. ..koookwwkoook.. ..koookwwkoook.. ..koookwwkoook..",
      "..kkkowwwwrkkk.. ..kkkowwwwrkkk.. ..kkkowwwwrkkk.. ..kkkokwwkokkk.. ..kkkokwwkokkk.. ..kkkokwwkokkk..",
      "....kooooook.... ....koooobbk.... ....kbbooook.... ....kokookok.... ....kokookbk.... ....kbkookok....",
      "....kbbkkbbk.... ....kbbkkkkk.... ....kkkkkbbk.... ....kbbkkbbk.... ....kbbkkkkk.... ....kkkkkbbk....",
      "....kkk..kkk.... ....kkkk........ ........kkkk.... ....kkk..kkk.... ....kkkk........ ........kkkk....",
    ],
    [
      ".....kk..kk..... .....kk..kk..... .....kk..kk..... .....kk..kk.....",
      ".....kokkbk..... .....kokkbk..... .....kbkkok..... .....kbkkok.....",
      ".....kwokook.... .....kwokook.... ....kookowk..... ....kookowk.....",
      ".....kwooookk... .....kwooookk... ...kkoooowk..... ...kkoooowk.....",
      "....kooooooook.. ....kooooooook.. ..kooooooook.... ..kooooooook....",
      "....koooookook.. ....koooookook.. ..kookoooook.... ..kookoooook....",
      "....koooookoookk ....koooookoookk kkoookoooook.... kkoookoooook....",
      ".kk.kwwooooooook .kk.kwwooooooook koooooooowwk.kk. koooooooowwk.kk.",
      "kwwk.kwwwwwwwwk. kwwk.kwwwwwwwwk. .kwwwwwwwwk.kwwk .kwwwwwwwwk.kwwk",
      "kwwk..kkwwwkkk.. kwwk..kkwwwkkk.. ..kkkwwwkk..kwwk ..kkkwwwkk..kwwk",
      "kwookkrrrrrrk... kwookkrrrrrrk... ...krrrrrrkkoowk ...krrrrrrkkoowk",
      "kooookrooowwk... kooookrooowwk... ...kwwooorkooook ...kwwooorkooook",
      ".kooookokowwk... .kooookokowwk... ...kwwokokooook. ...kwwokokooook.",
      "..kkkkoooook.... ..kkkkooooookk.. ....koooookkkk.. ..kkooooookkkk..",
      "......kbbbk..... ....kbbkkkkbbk.. .....kbbbk...... ..kbbkkkkbbk....",
      "......kkkkk..... ....kkk....kkk.. .....kkkkk...... ..kkk....kkk....",
    ],
  ],
  palette,
)

/** Down, up, right and left. */
export const swordArt = Bitmap.fromSheet(
  [
    [
      ".......kbk...... ................ ...www.......... ..........www...",
      "......kyyyk..... ................ .....wwww....... .......wwww.....",
      ".......kwlk..... ......wwww...... .......wwww..... .....wwww.......",
      "w......kwlk....w ....wwwwwwww.... ........cwww.... ....wwwc........",
      "w......kwlk....w ...wwwwwkwwww... .........cwww... ...wwwc.........",
      "ww.....kwlk...ww ..wwwcckwkcwww.. ..........cww... ...wwc..........",
      ".w.....kwlk...w. ..wwc..kwk.cww.. .k........cwww.. ..wwwc........k.",
      ".ww....kwlk..ww. .wwc...kwlk.cww. kykkkkkkkkkwww.. ..wwwkkkkkkkkkyk",
      ".wwc...kwlk.cww. .ww....kwlk..ww. bywwwwwwwwwkww.. ..wwkwwwwwwwwwyb",
      "..wwc..kwk.cww.. .w.....kwlk...w. kylllllllkkwww.. ..wwwkklllllllyk",
      "..wwwcckwkcwww.. ww.....kwlk...ww .kkkkkkkk.cww... ...wwc.kkkkkkkk.",
      "...wwwwwkwwww... w......kwlk....w .........cwww... ...wwwc.........",
      "....wwwwwwww.... w......kwlk....w ........cwww.... ....wwwc........",
      "......wwww...... .......kwlk..... .......wwww..... .....wwww.......",
      "................ ......kyyyk..... .....wwww....... .......wwww.....",
      "................ .......kbk...... ...www.......... ..........www...",
    ],
  ],
  palette,
)

export const keeperArt = Bitmap.fromSheet(
  [
    [
      ".....kkkkkk.....",
      "...kkwwwwwwkk...",
      "..kwwwwyywwwwk..",
      "..kkkkkkkkkkkk..",
      ".kbtttbbbbtttbk.",
      ".ktwwwtbbtwwwtk.",
      ".ktwkwtbbtwkwtk.",
      ".ktwkwtyytwkwtk.",
      ".kbtttbyobtttbk.",
      "kbbbbbbbbbbbbbbk",
      "kbbkttttttttkbbk",
      "kbbktbttbttbkbbk",
      ".kbkttbttbttkbk.",
      "..kkbttttttbkk..",
      "...kkkkkkkkkk...",
      "....kyykkyyk....",
    ],
  ],
  palette,
)

/** Tall, squashed and burst. */
export const slimeArt = Bitmap.fromSheet(
  [
    [
      "................ ................ ................",
      "................ ................ ................",
      "................ ................ .......ww.......",
      "................ ................ ..pp...ww...pp..",
      ".......kk....... ................ ..pp........pp..",
      ".....kkppkk..... ................ .....w....w.....",
      "....kppppppk.... ................ ................",
      "...kpwwpppppk... .....kkkkkk..... .ww....pp....ww.",
      "..kppwpppppppk.. ...kkppppppkk... .ww....pp....ww.",
      "..kppppppppppk.. ..kpwwpppppppk.. ................",
      ".kpppwkppwkpppk. .kppwpppppppppk. .....w....w.....",
      ".kpppkkppkkpppk. kppppwkppwkppppk ..pp........pp..",
      ".kprrpppppprrpk. kppppkkppkkppppk ..pp...ww...pp..",
      ".kpppppkkpppppk. kpprrppkkpprrppk .......ww.......",
      "..kppppppppppk.. .kppppppppppppk. ................",
      "...kkkkkkkkkk... ..kkkkkkkkkkkk.. ................",
    ],
  ],
  palette,
)
