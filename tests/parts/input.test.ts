import fc from "fast-check"
import { beforeAll, describe, expect, test } from "vitest"
import { availableButtons, buttonMask } from "../../src/boards/board"
import type { Cartridge } from "../../src/cartridge"
import { build, play } from "../support/play"
import { boardFrom } from "./support"

const [UP, DOWN, LEFT, RIGHT, A] = (["UP", "DOWN", "LEFT", "RIGHT", "A"] as const).map(name => buttonMask(name))

const REPORTER = `
  import { Button, Buttons, Clock } from "handcart"
  const buttons = new Buttons()
  const clock = new Clock(30)
  for (;;) {
    buttons.poll()
    let down = 0, pressed = 0, released = 0
    for (let button = 1; button <= Button.Select; button *= 2) {
      if (buttons.isPressed(button)) down |= button
      if (buttons.justPressed(button)) pressed |= button
      if (buttons.justReleased(button)) released |= button
    }
    const { dx, dy, stickX, stickY } = buttons
    console.log([down, pressed, released, dx, dy, stickX, stickY, buttons.repeat(Button.A) ? 1 : 0].join(" "))
    await clock.tick()
  }`

async function reporter(cartridge: Cartridge, circuit = {}) {
  const game = await play({ cartridge, circuit })
  const poll = (held = 0, x = 0, y = 0) => {
    game.circuit.hold(held, game.machine.nowUs)
    game.circuit.moveStick(x, y)
    const [down, pressed, released, dx, dy, stickX, stickY, repeat] = game.step().log.at(-1)!.split(" ").map(Number)
    return { down, pressed, released, dx, dy, stickX, stickY, repeat }
  }
  return poll
}

/** What a hand can hold: no two opposite directions. */
const grips = fc
  .tuple(fc.constantFrom(0, UP, DOWN), fc.constantFrom(0, LEFT, RIGHT), fc.nat(63))
  .map(([upright, across, others]) => upright | across | (others << 4))

const boards = {
  "a stick and switches of both polarities": () => "dcore-ml4m",
  "resistor ladders": () => "odroid-go",
  "an 8-bit expander": () => "esplay-micro",
  "a 16-bit expander": () =>
    boardFrom({
      extends: "cyd",
      i2c: { sda: 27, scl: 22 },
      expander: { part: "pcf8575", address: "0x21", buttons: { UP: 15, DOWN: 8, LEFT: 7, RIGHT: 0, B: 9 } },
    }),
}

describe.each(Object.entries(boards))("with %s", (_, board) => {
  test("every press, release and reversal shows at the very next poll, through noise", async () => {
    const cartridge = await build({ source: REPORTER, board: await board() })
    const has = availableButtons(cartridge.board)
    const property = fc.asyncProperty(
      fc.nat(),
      fc.array(grips, { minLength: 30, maxLength: 30 }),
      async (seed, script) => {
        const poll = await reporter(cartridge, { seed, noise: 0.03 })
        let before = 0
        for (const grip of script) {
          const down = grip & has
          const [dx, dy] = [+!!(down & RIGHT) - +!!(down & LEFT), +!!(down & DOWN) - +!!(down & UP)]
          expect(poll(down)).toMatchObject({ down, pressed: down & ~before, released: before & ~down, dx, dy })
          before = down
        }
      },
    )
    await fc.assert(property, { seed: 1, numRuns: 5 })
  })
})

describe("a bouncing switch", () => {
  // Some polls follow 23 ms of I2C, during which the VM's clock stands still.
  const source = `
    import { Button, Buttons, Clock, setupFrameBuffer } from "handcart"
    const oled = await setupFrameBuffer()
    const buttons = new Buttons()
    const clock = new Clock(1000)
    for (;;) {
      if (Math.random() < 0.2) oled.fill(1 - oled.pixel(0, 0)!)
      await oled.show()
      buttons.poll()
      if (buttons.justPressed(Button.A)) console.log("down")
      if (buttons.justReleased(Button.A)) console.log("up")
      await clock.tick()
    }`

  test("never counts twice, however fast or unevenly the game polls", async () => {
    const cartridge = await build({ source, board: "pico-ssd1306" })
    const property = fc.asyncProperty(fc.nat(), fc.integer({ min: 5000, max: 10_000 }), async (seed, bounce) => {
      const game = (await play({ cartridge, seed, circuit: { seed, bounce } })).step()
      const edges = Array.from({ length: 30 }, (_, i) => (i % 2 ? "up" : "down"))
      // The finger moves in the middle of a frame: near the end of its transfer, if it has one.
      const { circuit } = game
      const readPin = circuit.readPin.bind(circuit)
      let move = { buttons: 0, at: 0 }
      circuit.readPin = (pin, now) => {
        if (now >= move.at) circuit.hold(move.buttons, move.at)
        return readPin(pin, now)
      }
      for (const edge of edges) {
        move = { buttons: edge === "down" ? A : 0, at: game.machine.nowUs + 25_000 }
        const until = game.machine.nowMs + 120
        game.stepUntil(() => game.machine.nowMs > until)
      }
      expect(game.log).toEqual(edges)
    })
    await fc.assert(property, { seed: 2, numRuns: 6 })
  })
})

describe("on the dCoreML4M", () => {
  let cartridge: Cartridge
  beforeAll(async () => {
    cartridge = await build({ source: REPORTER, board: "dcore-ml4m" })
  })
  const rests = fc.double({ min: 0.43, max: 0.55, noNaN: true })

  test("a stick rests at exactly 0 and reaches both ends, even if it was held at boot", async () => {
    const atBoot = fc.constantFrom(0, -1, 1, 0.4, -0.4)
    const property = fc.asyncProperty(fc.nat(), rests, rests, atBoot, async (seed, x, y, held) => {
      const poll = await reporter(cartridge, { seed, noise: 0.015, stickRest: { x, y } })
      for (let i = 0; i < 20; i++) expect(Math.sign(poll(0, held, held).stickX)).toBe(Math.sign(held))
      for (let i = 0; i < 20; i++) expect(poll()).toMatchObject({ down: 0, stickX: 0, stickY: 0 })
      expect(poll(0, 1, -1)).toMatchObject({ down: RIGHT | UP, stickX: 1, stickY: -1 })
      expect(poll(0, -1, 1)).toMatchObject({ down: LEFT | DOWN, stickX: -1, stickY: 1 })
      expect(poll(0, 0.55, 0).stickX).toBeCloseTo(0.5, 1)
    })
    await fc.assert(property, { seed: 3, numRuns: 12 })
  })

  test("a noisy stick that is eased over and back presses once", async () => {
    const property = fc.asyncProperty(fc.nat(), fc.constantFrom(-1, 1), async (seed, side) => {
      const poll = await reporter(cartridge, { seed, noise: 0.02 })
      const travel = Array.from({ length: 140 }, (_, i) => (side * (70 - Math.abs(i - 70))) / 100)
      const presses = travel.map(y => poll(0, 0, y).pressed).filter(Boolean)
      expect(presses).toEqual([side < 0 ? UP : DOWN])
    })
    await fc.assert(property, { seed: 4, numRuns: 6 })
  })

  test("repeat fires on the first poll, then on every fourth after the fifteenth", async () => {
    const poll = await reporter(cartridge)
    for (let press = 0; press < 2; press++) {
      const polls = Array.from({ length: 29 }, (_, i) => i + 1)
      expect(polls.filter(() => poll(A).repeat)).toEqual([1, 19, 23, 27])
      expect(poll().repeat).toBe(0)
    }
  })
})

test("has tells what the board has, and clear hides a press from the next screen", async () => {
  const source = `
    import { Button, Buttons, Clock } from "handcart"
    const buttons = new Buttons()
    console.log(buttons.has(Button.A), buttons.has(Button.Start), buttons.has(Button.Start | Button.Left))
    const report = () => console.log(buttons.isPressed(), buttons.justPressed(), buttons.stickX)
    buttons.poll()
    report()
    buttons.clear()
    report()
    buttons.poll()
    report()
    await new Clock(30).tick()`
  const game = await play({ source, board: "thumby" })
  expect(game.hold("A", "LEFT").step().log).toEqual([
    "true false true",
    "true true -1",
    "false false 0",
    "true false -1",
  ])
})
