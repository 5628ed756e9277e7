import type { Display } from "./board"

export interface Controller {
  name: string
  /** The size of its memory. */
  columns: number
  lines: number
  /** The fastest SPI clock that shipped code uses. The colour controllers' datasheets promise less. */
  topSpiHz: number
}

export const controllers: Record<Display["controller"], Controller> = {
  ili9341: { name: "ILI9341", columns: 240, lines: 320, topSpiHz: 40e6 },
  ili9342c: { name: "ILI9342C", columns: 320, lines: 240, topSpiHz: 40e6 },
  st7789: { name: "ST7789", columns: 240, lines: 320, topSpiHz: 62.5e6 },
  ssd1306: { name: "SSD1306", columns: 128, lines: 64, topSpiHz: 10e6 },
  sh1106: { name: "SH1106", columns: 132, lines: 64, topSpiHz: 4e6 },
}

/** The bits of command 36, memory access control. */
export const MADCTL = { MY: 0x80, MX: 0x40, MV: 0x20, ML: 0x10, BGR: 0x08 }
