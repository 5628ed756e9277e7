/** A display with one bit a pixel. */
export interface MonoPanel {
  start(): Promise<void>
  /**
   * Makes the display show `pixels`: the whole screen, column by column, with the top pixel of each byte in bit 0.
   * Nothing outside the rectangle, which lies on the screen, has changed since the last call.
   */
  show(pixels: Buffer, x: number, y: number, width: number, height: number): Promise<void>
  /** From 0 to 255. */
  setContrast(level: number): Promise<void>
  setInverted(on: boolean): Promise<void>
  setPower(on: boolean): Promise<void>
}
