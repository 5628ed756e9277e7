import { sheet } from "./sheet"

/** Three frames facing down, three facing up, and two facing right. */
export const foxArt = sheet([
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
    ".....kk..kk..... .....kk..kk.....",
    ".....kokkbk..... .....kokkbk.....",
    ".....kwokook.... .....kwokook....",
    ".....kwooookk... .....kwooookk...",
    "....kooooooook.. ....kooooooook..",
    "....koooookook.. ....koooookook..",
    "....koooookoookk ....koooookoookk",
    ".kk.kwwooooooook .kk.kwwooooooook",
    "kwwk.kwwwwwwwwk. kwwk.kwwwwwwwwk.",
    "kwwk..kkwwwkkk.. kwwk..kkwwwkkk..",
    "kwookkrrrrrrk... kwookkrrrrrrk...",
    "kooookrooowwk... kooookrooowwk...",
    ".kooookokowwk... .kooookokowwk...",
    "..kkkkoooook.... ..kkkkooooookk..",
    "......kbbbk..... ....kbbkkkkbbk..",
    "......kkkkk..... ....kkk....kkk..",
  ],
])

/** Down, up and right. */
export const swordArt = sheet([
  [
    ".......kbk...... ................ ...www..........",
    "......kyyyk..... ................ .....wwww.......",
    ".......kwlk..... ......wwww...... .......wwww.....",
    "w......kwlk....w ....wwwwwwww.... ........cwww....",
    "w......kwlk....w ...wwwwwkwwww... .........cwww...",
    "ww.....kwlk...ww ..wwwcckwkcwww.. ..........cww...",
    ".w.....kwlk...w. ..wwc..kwk.cww.. .k........cwww..",
    ".ww....kwlk..ww. .wwc...kwlk.cww. kykkkkkkkkkwww..",
    ".wwc...kwlk.cww. .ww....kwlk..ww. bywwwwwwwwwkww..",
    "..wwc..kwk.cww.. .w.....kwlk...w. kylllllllkkwww..",
    "..wwwcckwkcwww.. ww.....kwlk...ww .kkkkkkkk.cww...",
    "...wwwwwkwwww... w......kwlk....w .........cwww...",
    "....wwwwwwww.... w......kwlk....w ........cwww....",
    "......wwww...... .......kwlk..... .......wwww.....",
    "................ ......kyyyk..... .....wwww.......",
    "................ .......kbk...... ...www..........",
  ],
])

export const keeperArt = sheet([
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
])

/** Tall, squashed and burst. */
export const slimeArt = sheet([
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
])
