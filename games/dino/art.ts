// All the art is text. The sky is shown as the letters that it is typed in; in the rest a letter is a dot.
import { Bitmap, type Color, screen, textArt } from "handcart"
import { GREEN, HILL, ORANGE, PINK, SAND, SKY, WHITE, ZOOM } from "./layout"

/**
 * Frames stand side by side, with a space between them. `#` is the colour, `o` is white and `+` is a lighter patch.
 * The tag below has this done when the game is built, so it costs the board no time and no heap.
 * @bake
 */
function dotArt(rows: string[], color: Color): Bitmap {
  const frames = rows[0].split(" ").length
  const dots = rows.map(row => row.split(" ").join(""))
  const colors: Record<string, Color> = { "#": color, o: WHITE, "+": SAND }
  const colorAt = (x: number, y: number): Color => colors[dots[Math.floor(y / ZOOM)][Math.floor(x / ZOOM)]]
  return Bitmap.fromPixels((dots[0].length / frames) * ZOOM, dots.length * ZOOM, colorAt, frames)
}

/** Two strides, a jump and a crash. */
// prettier-ignore
export const dinoArt = dotArt([
  ".........o.####... .........o.####... .........o.####... .........o.####...",
  ".........########. .........########. .........########. .........#.#.####.",
  "........o##.###### ........o##.###### ........o##.###### ........o##.######",
  ".........##.###### .........##.###### .........######### .........#.#.#####",
  "........o######### ........o######### ........o######### ........o#########",
  ".........####.o.o. .........####.o.o. .........####.o.o. .........####.o.o.",
  ".......o.#######.. .......o.#######.. .......o.####..... .......o.####.....",
  "........####+..... ........####+..... #.......########.. ........######....",
  ".....o.####++..... #....o.####++..... ##...o.####++..... .....o.####++###..",
  "#..o.######++##... #..o.######++##... ##.o.######++###.. ...o.######++.....",
  "##..#######++.#... ##..#######++.#... .##.#######++..... ....#######++##...",
  "##########+++..... ##########+++..... .#########+++..... ..########+++.#...",
  ".#########++...... .#########++...... ..########++...... .#########++......",
  "...######++....... ...######++....... ....#####++....... ##..#####++.......",
  ".....###.##....... .....##.###....... ....###.###....... #....###.##.......",
  ".....##...###..... ....###..##....... ...###..##........ .....##..##.......",
  ".....##........... .........##....... .................. .....##..##.......",
  ".....###.......... .........###...... .................. .....###.###......",
], ORANGE)

// prettier-ignore
export const duckArt = dotArt([
  ".....o..o..o..#####... .....o..o..o..#####...",
  "#...#########.##.####. ....#########.##.####.",
  "################.##### ################.#####",
  ".##################### ######################",
  "...######++++####.o.o. ...######++++####.o.o.",
  ".....####+++..######.. .....####+++..######..",
  ".....##..###.#........ ....###..##..#........",
  ".....###.............. .........###..........",
], ORANGE)

// prettier-ignore
export const cactusArt = dotArt([
  "....o....",
  "...###...",
  "...###.#.",
  "...###.##",
  ".#.###.##",
  "##.###.##",
  "##.######",
  "##.#####.",
  "######...",
  ".#####...",
  "...###...",
  "...###...",
  "...###...",
  "...###...",
], GREEN)

// prettier-ignore
export const pricklyPearArt = dotArt([
  "..o.........o...",
  ".###...o...###..",
  "#####.###.##.##.",
  "##.##.###.#####.",
  "#####.###..###..",
  ".#######...##...",
  "...####..#####..",
  "...##.#.###.###.",
  "...####.#######.",
  "....###..#####..",
], GREEN)

// prettier-ignore
export const birdArt = dotArt([
  "......##...... ..............",
  "......###..... ..............",
  "...##.####.... ...##.........",
  "..#.#.#####... ..#.#.........",
  "++###########. ++###########.",
  ".....######### .....#########",
  ".......####... ......#####...",
  ".............. ......####....",
  ".............. ......##......",
], PINK)

// prettier-ignore
export const peakArt = textArt(screen.height < 128 ? ["_/\\_"] : [
  "  /\\    ",
  " /^^\\/\\ ",
  "/ .  \\ \\",
], HILL)

// prettier-ignore
export const mesaArt = textArt(screen.height < 128 ? ["/\"\\"] : [
  " |\"\"\"| ",
  "/ : . \\",
], HILL, { background: SKY })

// prettier-ignore
export const cloudArt = textArt(screen.height < 128 ? ["(~~)"] : [
  " .--. ",
  "(____)",
], WHITE)

/** On an OLED the pebbles lie together, so that most columns need not be sent as they pass. */
// prettier-ignore
export const groundArt = dotArt(screen.mono ? [
  "###...#.........................................................",
  "....#....##.....................................................",
] : [
  "##..........#..............###......................#.........##................",
  "......#.............##...............#......##.......................#.....#....",
], SAND)

/** The title, and the end of a run. */
export const headlineArt = textArt([["DUSK DASH"], ["GAME OVER"]], SAND, { scale: ZOOM, background: SKY })
