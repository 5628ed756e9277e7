// An ESP32's serial loader, reached through esptool-js.
import { createHash } from "node:crypto"
import { CustomReset, ESPLoader, type FlashSizeValues, Transport } from "esptool-js"
import type { Chip } from "../boards/board"
import { UserError } from "../errors"
import { ESP_FLASH_BYTES, type EspChipId, espChips } from "./esp-image"
import { Link, type PortInfo, type Serial } from "./serial"

const ROM_BAUD = 115_200
/** The fastest that every common bridge manages. */
const FAST_BAUD = 460_800
const READ_TIMEOUT_MS = 3000
/** esptool-js copies all that it has read at each packet, so one long read would take quadratic time. */
const READ_BYTES = 0x10000
/** Pulses EN. The hard reset of esptool-js only lets go of it, which leaves the chip in its loader. */
const RESET_SEQUENCE = "D0|R1|W100|R0"

export function md5(bytes: Uint8Array): string {
  return createHash("md5").update(bytes).digest("hex")
}

export class EspLoader {
  flashBytes = ESP_FLASH_BYTES

  private readonly transport: Transport
  private readonly loader: ESPLoader

  private constructor(private readonly link: Link) {
    const ignore = (): void => {}
    this.transport = new Transport(asWebSerial(link))
    this.transport.trace = ignore
    this.loader = new ESPLoader({
      transport: this.transport,
      baudrate: FAST_BAUD,
      terminal: { clean: ignore, write: ignore, writeLine: ignore },
    })
    this.loader.FLASH_READ_TIMEOUT = READ_TIMEOUT_MS
  }

  /** Does some work in the loader of a chip that must be the given one. Whatever happens, it then restarts the chip. */
  static async use<Result>(
    serial: Serial,
    port: PortInfo,
    chip: Chip,
    work: (loader: EspLoader) => Promise<Result>,
  ): Promise<Result> {
    const link = await Link.open(serial, port, ROM_BAUD)
    const loader = new EspLoader(link)
    try {
      await loader.connect(chip)
      return await work(loader)
    } finally {
      await new CustomReset(loader.transport, RESET_SEQUENCE).reset().catch(() => {})
      await link.close()
    }
  }

  async read(address: number, length: number, report?: (done: number) => void): Promise<Buffer> {
    const bytes = Buffer.alloc(length)
    for (let at = 0; at < length; at += READ_BYTES) {
      await this.talk(async () => {
        const part = await this.loader.readFlash(address + at, Math.min(READ_BYTES, length - at))
        // The loader follows the data with their MD5, which esptool-js leaves unread.
        const digest = Buffer.from(await this.transport.read(READ_TIMEOUT_MS)).toString("hex")
        if (digest !== md5(part)) throw new Error("what was read fails its MD5 check")
        bytes.set(part, at)
      })
      report?.(Math.min(1, (at + READ_BYTES) / length))
    }
    return bytes
  }

  /** Erases, writes, and verifies by MD5. */
  async write(address: number, data: Uint8Array, report?: (done: number) => void): Promise<void> {
    await this.talk(() =>
      this.loader.writeFlash({
        fileArray: [{ address, data: new Uint8Array(data) }],
        flashSize: "keep",
        flashMode: "keep",
        flashFreq: "keep",
        eraseAll: false,
        compress: true,
        calculateMD5Hash: md5,
        reportProgress: (_file, written, total) => report?.(written / total),
      }),
    )
  }

  md5(address: number, length: number): Promise<string> {
    return this.talk(() => this.loader.flashMd5sum(address, length))
  }

  private async connect(chip: Chip): Promise<void> {
    const { loader, link } = this
    try {
      await loader.main()
    } catch (error) {
      link.check()
      throw new UserError(
        `The board on ${link.info.path} did not answer as an ESP32's loader (${(error as Error).message}).\n` +
          "Hold its BOOT button, press and release EN or RESET, let go of BOOT, and repeat the command.",
      )
    }
    const found = loader.chip.CHIP_NAME
    const wanted = espChips[chip.id as EspChipId].name
    if (found !== wanted)
      throw new UserError(
        `The chip on ${link.info.path} is an ${found}, and this board has an ${wanted}. Name the right one with --board.`,
      )
    const size = await this.talk(() => loader.detectFlashSize())
    if (!size)
      throw new UserError("The board's flash chip does not answer. Take any wires off GPIO 6 to 12, and retry.")
    this.flashBytes = loader.flashSizeBytes(size as FlashSizeValues)
    if (this.flashBytes < ESP_FLASH_BYTES)
      throw new UserError(`This board has ${size} of flash, and DeviceScript needs 2MB.`)
  }

  private async talk<Result>(action: () => Promise<Result>): Promise<Result> {
    try {
      return await action()
    } catch (error) {
      this.link.check()
      throw new UserError(
        `The transfer on ${this.link.info.path} failed (${(error as Error).message}).\n` +
          "Repeat the command. If it fails again, try a shorter cable or a port with more power.",
      )
    }
  }
}

/** The part of Web Serial that esptool-js uses. The link itself stays open throughout. */
function asWebSerial(link: Link): object {
  const signals = { dtr: false, rts: false }
  const device = {
    readable: null as ReadableStream<Uint8Array> | null,
    // Not a stream, because esptool-js keeps a stream's lock for ever after a failed write.
    writable: { getWriter: () => ({ write: (bytes: Uint8Array) => link.write(bytes), releaseLock() {} }) },
    getInfo: () => ({
      usbVendorId: link.info.vendorId && parseInt(link.info.vendorId, 16),
      usbProductId: link.info.productId && parseInt(link.info.productId, 16),
    }),
    async open({ baudRate }: { baudRate: number }) {
      await link.setBaudRate(baudRate)
      device.readable = new ReadableStream({
        start: stream => void (link.onData = bytes => stream.enqueue(bytes)),
        cancel: () => void (link.onData = () => {}),
      })
    },
    async close() {},
    setBaudRate: (baudRate: number) => link.setBaudRate(baudRate),
    // serialport sets both lines at once.
    setSignals({ dataTerminalReady = signals.dtr, requestToSend = signals.rts }) {
      return link.setSignals(Object.assign(signals, { dtr: dataTerminalReady, rts: requestToSend }))
    },
  }
  return device
}
