// The rules count in steps, which are one pixel on an OLED and two on a larger display. So every board plays alike.
import { rgb565, screen } from "handcart"

export const ZOOM = screen.width >= 240 ? 2 : 1
/** Where feet touch the ground, in pixels from the top. */
export const GROUND_Y = screen.height < 128 ? screen.height - 5 : screen.height - 30 * ZOOM
/** Obstacles set out from here, in steps from the left. It is out of sight. */
export const FAR_EDGE = Math.max(160, screen.width / ZOOM)

/** The size of a character. */
export const CHAR_WIDTH = 6
export const LINE_HEIGHT = 12

// A desert at dusk: on a mono display the dark colours are unlit and the bright ones are lit.
export const SKY = rgb565(48, 32, 88)
export const EARTH = rgb565(112, 56, 56)
export const SAND = rgb565(255, 200, 120)
export const HILL = rgb565(176, 104, 176)
export const WHITE = rgb565(255, 255, 255)
export const GREEN = rgb565(96, 216, 112)
export const ORANGE = rgb565(255, 144, 64)
export const PINK = rgb565(255, 128, 168)
