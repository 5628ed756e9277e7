// The VM's own functions, typed once. Drivers call these, because DeviceScript's libraries wrap each in a slow layer.
import * as ds from "@devicescript/core"
import { Image as StockImage } from "@devicescript/graphics"

/** What `Pin.setMode` takes. Writing a pin is a change of mode. */
export enum PinMode {
  Input = 0x01,
  InputPullUp = 0x11,
  InputPullDown = 0x21,
  OutputHigh = 0x12,
  OutputLow = 0x22,
  Analog = 0x03,
}

export interface Pin {
  setMode(mode: PinMode): void
  /** 0 or 1 for an input; a fraction of full scale for an analog pin. */
  readonly value: number
}

/**
 * Pixels of 1 or 4 bits, column by column, with the top pixel in a byte's low bits. A 1-bit column is padded to whole
 * bytes and a 4-bit one to whole words. Every method clips. The methods that the firmware gets wrong are left out.
 */
export interface Image {
  readonly width: number
  readonly height: number
  get(x: number, y: number): number
  set(x: number, y: number, color: number): void
  fill(color: number): void
  fillRect(x: number, y: number, width: number, height: number, color: number): void
  drawLine(x1: number, y1: number, x2: number, y2: number, color: number): void
  /** Copies a 1-bit image onto a 1-bit one. */
  drawImage(source: Image, x: number, y: number): void
  /** ORs a 1-bit `source` onto a 1-bit image, or paints its set pixels in `color` onto a 4-bit one. */
  drawTransparentImage(source: Image, x: number, y: number, color?: number): void
  /** Whether two 1-bit images have a set pixel in common. */
  overlapsWith(other: Image, x: number, y: number): boolean
  equals(other: Image): boolean
  clone(): Image
  flipX(): void
  flipY(): void
}

interface Natives {
  gpio(gpio: number): Pin
  millis(): number
  sleep(ms: number): Promise<void>
  spiConfigure(miso: number, mosi: number, sck: number, mode: number, hz: number): void
  spiXfer(data: Buffer): Promise<void>
  spiSendImage(image: Image, palette: Buffer | undefined, flags: number): Promise<void>
}

/** The most that `spiXfer` takes. One byte more ends the program. */
export const SPI_BLOCK = 4096

/** `spiSendIndexed` sends as many whole columns at a time as fit in this, in a buffer that it takes from the heap. */
export const SPI_CHUNK = 1024

/** Firmware 2.15 refuses a larger Image, even a view. */
export const MAX_IMAGE_PIXELS = 57344

/** Divides two integers, rounding toward zero. */
export function idiv(a: number, b: number): number {
  return (Math as unknown as { idiv(a: number, b: number): number }).idiv(a, b)
}

/** An image whose pixels are the bytes of `data` from `offset` on. Drawing onto it changes `data`. */
export function imageView(width: number, height: number, bits: 1 | 4, data: Buffer, offset: number): Image {
  return StockImage.alloc(width, height, bits, data, offset) as unknown as Image
}

export function pin(gpio: number): Pin {
  return (ds as unknown as Natives).gpio(gpio)
}

/** Milliseconds since boot. It stands still until the program next waits. */
export function millis(): number {
  return (ds as unknown as Natives).millis()
}

/** Can hang an RP2040: wait through a `Waiter`. */
export async function sleep(ms: number): Promise<void> {
  await (ds as unknown as Natives).sleep(ms)
}

/** A pin that is not used is -1. */
export function spiConfigure(miso: number, mosi: number, sck: number, mode: number, hz: number): void {
  ;(ds as unknown as Natives).spiConfigure(miso, mosi, sck, mode, hz)
}

/** Sends the whole of `data`: from 1 to `SPI_BLOCK` bytes. */
export async function spiXfer(data: Buffer): Promise<void> {
  await (ds as unknown as Natives).spiXfer(data)
}

/** Sends a 4-bit image of even height, column by column, as RGB565. `palette` holds 16 times red, green and blue. */
export async function spiSendIndexed(image: Image, palette: Buffer): Promise<void> {
  await (ds as unknown as Natives).spiSendImage(image, palette, 1)
}

/**
 * Copies the rectangle at (0, top) of `source`, whatever the two depths, `scale` times as large: a power of two, or the
 * pixels come out uneven. It takes 2 us for each pixel written, and an empty rectangle ends the program.
 */
export function copyPixels(
  target: Image,
  x: number,
  y: number,
  source: Image,
  top: number,
  width: number,
  height: number,
  scale: number,
): void {
  // DeviceScript's compiler crashes on a call with more than eight arguments, unless they are spread.
  const all = [x, y, width * scale, height * scale, source, 0, top, width, height, false, false]
  ;(target as unknown as { blit(...all: unknown[]): void }).blit(...all)
}
