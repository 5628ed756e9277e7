import type { OledLink } from "./oled"
import type { SpiBus } from "./spi-bus"

/** An OLED on four-wire SPI. Unlike a colour panel, it takes a command's arguments as commands. */
export class OledSpi implements OledLink {
  readonly headroom = 0
  readonly slow = false
  private readonly bus: SpiBus

  constructor(bus: SpiBus) {
    this.bus = bus
  }

  async command(bytes: number[]): Promise<void> {
    await this.bus.command(Buffer.from(bytes))
  }

  async data(bytes: Buffer): Promise<void> {
    await this.bus.write(bytes)
  }
}
