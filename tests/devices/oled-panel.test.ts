import { describe, expect, test } from "vitest"
import type { MonoDisplay } from "../../src/boards/board"
import { Bench, run, skip, type Steps } from "./bench"

const display = (bench: Bench) => bench.board.display as MonoDisplay
const oled = (settings: object) => ({ extends: "pico-ssd1306", display: settings })
const sh1106 = oled({ controller: "sh1106" })

function writePage(bench: Bench, page: number, x: number, bytes: number[]) {
  const column = display(bench).offsetX + x
  bench.commands(0xb0 | page, column & 0xf, 0x10 | (column >> 4))
  bench.data(bytes)
}

const startUp: Steps = {
  reset: bench => bench.pulseReset(),
  "the wait after reset": bench => bench.wait(0.01),
  multiplex: bench => bench.commands(0xa8, display(bench).height - 1),
  "COM pins": bench => bench.commands(0xda, display(bench).comPins),
  remap: bench => bench.commands(display(bench).segmentRemap ? 0xa1 : 0xa0),
  scan: bench => bench.commands(display(bench).comReverse ? 0xc8 : 0xc0),
  inversion: bench => bench.commands(display(bench).invert ? 0xa7 : 0xa6),
  pump: bench => bench.commands(...(display(bench).controller === "sh1106" ? [0xad, 0x8b] : [0x8d, 0x14])),
  reference: bench => bench.commands(...display(bench).commands.flat()),
  on: bench => bench.commands(0xaf),
  "the wait for light": bench => bench.wait(100),
}

const started = (board: string | object, instead?: Steps) => run(new Bench(board), startUp, instead)

function clear(bench: Bench) {
  const { width, height } = display(bench)
  for (let page = 0; page < height / 8; page++) writePage(bench, page, 0, Array(width).fill(0))
  return bench
}

function lit(bench: Bench) {
  const { width } = display(bench)
  return [...bench.picture().entries()]
    .filter(([, color]) => color === 0xffff)
    .map(([index]) => `${index % width},${Math.floor(index / width)}`)
}

/** Clears the screen, draws (1, 0) and (2, 11), and gives what the player sees. */
function marks(bench: Bench) {
  writePage(clear(bench), 0, 1, [0x01])
  writePage(bench, 1, 2, [0x08])
  return lit(bench)
}

describe("starting up", () => {
  test.each([
    ["dcore-ml4m"],
    ["pico-ssd1306"],
    ["thumby"],
    [sh1106],
    [oled({ height: 32, address: "0x3D" })],
    [oled({ width: 64, height: 48, rotation: 180 })],
    [oled({ width: 64, firstColumn: 0, mirror: true, invert: true })],
  ])("%j shows upright", board => {
    const bench = started(board)
    expect([marks(bench), bench.complaints]).toEqual([["1,0", "2,11"], ""])
  })

  test.each<[string, string | object, RegExp]>([
    ["reset", "thumby", /reset input \(pin 20\) floats/],
    ["the wait after reset", "thumby", /3 us after a reset/],
    ["multiplex", "thumby", /drives 64 lines, and the glass has 40/],
    ["COM pins", oled({ height: 32 }), /Send DA with 0x02/],
    ["pump", "dcore-ml4m", /Send 8D 14 before AF/],
    ["pump", sh1106, /Send AD 8B before AF/],
  ])("leaving out %s on %j is a complaint", (step, board, message) => {
    expect(clear(started(board, { [step]: skip })).complaints).toMatch(message)
  })

  test.each(["pump", "reference", "on", "the wait for light"])("leaving out %s leaves it dark", step => {
    expect(started("thumby").isDark).toBe(false)
    expect(started("thumby", { [step]: skip }).isDark).toBe(true)
  })

  test("without A1 and C8 a usual module is mirrored", () => {
    expect(marks(started("dcore-ml4m", { remap: skip }))).toEqual(["126,0", "125,11"])
    expect(marks(started("dcore-ml4m", { scan: skip }))).toEqual(["2,52", "1,63"])
  })

  test("a reset line that is only ever high is a complaint", () => {
    expect(started("thumby", { reset: bench => bench.pin(20, "high") }).complaints).toMatch(/not been reset/)
  })
})

describe("commands", () => {
  test.each([
    ["horizontal", 0, ["10,8", "11,9", "10,18"]],
    ["vertical", 1, ["10,8", "11,10", "10,17"]],
  ])("%s addressing fills a window", (_, mode, expected) => {
    const bench = clear(started("dcore-ml4m"))
    bench.commands(0x20, mode, 0x21, 10, 11, 0x22, 1, 2)
    bench.circuit.endFrame(bench.now)
    bench.data([1, 2, 4])
    expect(lit(bench)).toEqual(expected)
    expect(bench.circuit.endFrame(bench.now)).toEqual({ bytes: 3, regions: [{ x: 10, y: 8, width: 2, height: 16 }] })
  })

  test("A0 changes only later writes, while C0 and the start line act at once", () => {
    const bench = started("dcore-ml4m")
    marks(bench)
    bench.commands(0xa0, 0x41)
    expect(lit(bench)).toEqual(["2,10", "1,63"])
    bench.commands(0xc0)
    expect(lit(bench)).toEqual(["1,0", "2,53"])
  })

  test("single-byte control bytes work, and arguments may span transactions", () => {
    const bench = clear(started("dcore-ml4m"))
    bench.i2cWrite(0x3c, [0x80, 0x20])
    bench.i2cWrite(0x3c, [0x80, 0x00, 0x80, 0x21, 0x80, 5, 0x80, 6, 0xc0, 0x80, 0x40, 0x40])
    expect([lit(bench), bench.complaints]).toEqual([["6,62", "5,63"], ""])
  })

  test.each<[string, string | object, (bench: Bench) => unknown, RegExp]>([
    ["a window in page mode", "dcore-ml4m", bench => bench.commands(0x21, 0, 127), /Send 0x20 first/],
    ["a window on an SH1106", sh1106, bench => bench.commands(0x21), /no command 0x21/],
    ["an argument sent as data", "thumby", bench => bench.send(0x81, 0xff), /data in place of its arguments/],
    ["a write with no control byte", "dcore-ml4m", bench => bench.i2cWrite(0x3c, [0xaf]), /control byte/],
  ])("%s is a complaint", (_, board, act, message) => {
    const bench = started(board)
    act(bench)
    expect(bench.complaints).toMatch(message)
  })
})

describe("the I2C bus", () => {
  test("only the module's own address answers, and a full frame takes 23 ms at 400 kHz", () => {
    const bench = new Bench("dcore-ml4m")
    expect(bench.i2cWrite(0x3d, [0x00])).toBe(false)
    bench.data(Array(1024).fill(0))
    expect(Math.round(bench.now / 1000)).toBe(23)
  })

  test.each([
    [{ sda: 22, scl: 21, hz: 400e3 }, /parts are on SDA 21 and SCL 22/],
    [{ sda: 21, scl: 22, hz: 1e6 }, /SSD1306 takes at most 400/],
  ])("nothing answers when it is set to %j", (settings, message) => {
    const bench = new Bench("dcore-ml4m")
    bench.circuit.configureI2c(settings, 0)
    expect(bench.i2cWrite(0x3c, [0x00])).toBe(false)
    expect(bench.complaints).toMatch(message)
  })
})
