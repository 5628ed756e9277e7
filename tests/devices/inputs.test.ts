import { expect, test } from "vitest"
import { buttonMask } from "../../src/boards/board"
import { Bench } from "./bench"

const times = (count: number, step: number) => Array.from({ length: count }, (_, index) => index * step)

test("buttons of either polarity move their pins", () => {
  const { circuit } = new Bench("dcore-ml4m")
  const levels = () => [circuit.readPin(32, 0), circuit.readPin(34, 0)]
  expect(levels()).toEqual([false, true])
  circuit.hold(buttonMask("A", "SELECT"), 0)
  expect(levels()).toEqual([true, false])
})

test("an open button reads noise until its pin is pulled up", () => {
  const { circuit } = new Bench("picopad")
  const seen = () => new Set(times(50, 1000).map(now => circuit.readPin(7, now)))
  expect(seen()).toEqual(new Set([true, false]))
  circuit.setPin(7, "pull-up", 0)
  expect(seen()).toEqual(new Set([true]))
})

test("a bouncing contact shows its first edge at once, chatters, and then settles", () => {
  const { circuit } = new Bench("dcore-ml4m", { bounce: 5000 })
  circuit.hold(buttonMask("A"), 0)
  const levels = times(100, 100).map(now => circuit.readPin(32, now))
  expect(levels[0]).toBe(true)
  expect(levels.slice(0, 50)).toContain(false)
  expect(levels.slice(50)).not.toContain(false)
})

test("a stick rests off centre with noise, and reaches both rails", () => {
  const { circuit } = new Bench("dcore-ml4m", { noise: 0.01 })
  const rest = times(200, 1000).map(now => circuit.readAnalog(36, now) / 4096)
  expect(Math.min(...rest)).toBeCloseTo(0.455, 2)
  expect(Math.max(...rest)).toBeCloseTo(0.475, 2)
  circuit.hold(buttonMask("LEFT", "UP"), 0)
  // Its X axis is wired in reverse.
  expect(circuit.readAnalog(39, 0)).toBeGreaterThan(4050)
  expect(circuit.readAnalog(36, 0)).toBeLessThan(45)
})

test("a stick can be pushed part of the way", () => {
  const { circuit } = new Bench("pico-ssd1306", { noise: 0, stickRest: { x: 0.5, y: 0.5 } })
  circuit.moveStick(0.5, -0.25)
  expect([circuit.readAnalog(26, 0), circuit.readAnalog(27, 0)]).toEqual([3072, 1536])
})

test("a ladder reads the level of the pressed button", () => {
  const { circuit } = new Bench("odroid-go", { noise: 0 })
  const readings = [0, buttonMask("RIGHT"), buttonMask("LEFT"), buttonMask("UP")].map(held => {
    circuit.hold(held, 0)
    return circuit.readAnalog(34, 0)
  })
  expect(readings).toEqual([0, 2048, 4095, 0])
})

test("an expander reads 0 for a pressed button, and for a pin that was written 0", () => {
  const bench = new Bench({ extends: "esplay-micro", expander: { part: "pcf8575", buttons: { B: 9 } } })
  const port = new Uint8Array(2)
  bench.circuit.hold(buttonMask("UP", "B"), 0)
  bench.i2cWrite(0x20, [0xfe, 0xff])
  bench.circuit.i2cRead(0x20, port, 0)
  expect([...port]).toEqual([0b1111_1010, 0b1111_1101])
})

test("an ESP32's input-only pins take no output, and its pull resistors there do nothing", () => {
  const bench = new Bench("cyd")
  bench.pin(35, "pull-up")
  expect(times(50, 1000).map(now => bench.circuit.readPin(35, now))).toContain(false)
  bench.pin(35, "high")
  bench.circuit.readAnalog(25, 0)
  expect(bench.complaints).toMatch(/GPIO35 cannot be an output: it is input only\.\nGPIO25 is not an ADC pin/)
})

test("each cause is reported once, during the call that causes it", () => {
  const heard: string[] = []
  const bench = new Bench("picopad", { onComplaint: ({ part, message }) => heard.push(`${part}: ${message}`) })
  for (const mode of ["high", "low", "high"] as const) bench.pin(7, mode)
  expect(heard).toEqual(["Button A: Pin 7 is driven high, so a press would short it."])
})
