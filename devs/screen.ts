import { screenHeight, screenWidth } from "#board"

/** The size of the board's display. Constants once the board is chosen. */
export const screen: { readonly width: number; readonly height: number } = { width: screenWidth, height: screenHeight }
