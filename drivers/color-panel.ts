import type { Image } from "./natives"

/** A display with its own RGB565 memory. */
export interface ColorPanel {
  start(): Promise<void>
  write(pixels: Buffer): Promise<void>
  writeView(pixels: Image): Promise<void>
}
