import { setter, sharedCommands, type Variant } from "./color-controller"

// Display function control, and the bits of its second argument (datasheet, section 8.3.7).
const DISCTRL = 0xb6
const REV = 0x80
const GS = 0x40
const SS = 0x20

/** Also the ILI9342C, which differs only in the shape of its memory. Neither has a 12-bit format. */
export const ili9341: Variant = {
  formats: { 5: 16, 6: 18 },
  scrollsWhenTurned: true,
  commands: {
    ...sharedCommands,
    [DISCTRL]: setter("DISCTRL", 2, (registers, [, bits]) => {
      registers.reverseVoltage = (bits & REV) === 0
      registers.reverseLines = (bits & GS) !== 0
      registers.reverseColumns = (bits & SS) !== 0
    }),
  },
}
