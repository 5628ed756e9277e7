// Pins, fibers and SPI transfers, on pins that no part of the board uses.
import * as ds from "@devicescript/core"
import { Image } from "@devicescript/graphics"
import { roll } from "./dice"

interface Natives {
  gpio(pin: number): { setMode(mode: number): void; value: number }
  spiConfigure(miso: number, mosi: number, sck: number, mode: number, hz: number): void
  spiXfer(data: Buffer): Promise<void>
  spiSendImage(image: Image, palette: Buffer, flags: number): Promise<void>
}

const [INPUT_PULL_UP, OUTPUT_HIGH, OUTPUT_LOW, ANALOG] = [0x11, 0x12, 0x22, 0x03]
const [MONO, RGB565, MONO_REVERSED, BY_ROW] = [0, 1, 2, 0x10000]

const natives = ds as unknown as Natives
const pins = [0, 1, 10, 13, 14, 22, 27].map(pin => natives.gpio(pin))
const stick = natives.gpio(28)
const data = Buffer.alloc(4096)
const palette = Buffer.alloc(48)
let total = 0

stick.setMode(ANALOG)
natives.spiConfigure(12, -1, -1, 3, 62_500_000)
for (let i = 0; i < 60; i++) {
  const pin = pins[roll(pins.length)]
  pin.setMode(i & 1 ? OUTPUT_HIGH : OUTPUT_LOW)
  pin.setMode(INPUT_PULL_UP)
  total = pin.value + stick.value + ds.millis()
  await ds.sleep(0)

  await natives.spiXfer(hex`2c`)
  await natives.spiXfer(hex`00 10 00 1f`)
  await natives.spiXfer(Buffer.alloc(300 + roll(2000)))
  const [width, height] = [8 + 8 * roll(6), 2 + 2 * roll(40)]
  await natives.spiSendImage(Image.alloc(width, height, 4, data, 0), palette, RGB565)
  await natives.spiSendImage(Image.alloc(width, 8 * height, 1, data, 0), palette, MONO)
  if (i % 4 > 0) continue
  await natives.spiSendImage(Image.alloc(width, height, 4, data, 0), palette, RGB565 | BY_ROW)
  await natives.spiSendImage(Image.alloc(width, height, 1, data, 0), palette, MONO | BY_ROW)
  await natives.spiSendImage(Image.alloc(width, height, 1, data, 0), palette, MONO_REVERSED)
}
console.log(typeof total)
