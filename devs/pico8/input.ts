import { Button, Buttons } from "../buttons"

/** PICO-8's numbers for its buttons. `O` is the board's A, and `X` is its B. */
export enum Btn {
  Left,
  Right,
  Up,
  Down,
  O,
  X,
}

const MASKS = [Button.Left, Button.Right, Button.Up, Button.Down, Button.A, Button.B]
const FIRST_REPEAT = 16
const REPEAT_EVERY = 4

export const buttons = new Buttons()

/** The buttons that are down, as bits. */
export function btn(): number
/** Whether a button is down. Only player 0 has any. */
export function btn(button: number, player?: number): boolean
export function btn(button?: number, player = 0): number | boolean {
  return button === undefined ? asBits(isDown) : player === 0 && isDown(button)
}

/** The buttons that `btnp` is true of, as bits. */
export function btnp(): number
/** Whether a button has just gone down. Held, it repeats after 15 frames, and then every 4. */
export function btnp(button: number, player?: number): boolean
export function btnp(button?: number, player = 0): number | boolean {
  return button === undefined ? asBits(isPressed) : player === 0 && isPressed(button)
}

function isDown(button: number): boolean {
  return buttons.isPressed(MASKS[button] ?? 0)
}

function isPressed(button: number): boolean {
  return buttons.repeat(MASKS[button] ?? 0, FIRST_REPEAT - REPEAT_EVERY, REPEAT_EVERY)
}

function asBits(test: (button: number) => boolean): number {
  let bits = 0
  for (let button = 0; button < MASKS.length; button++) if (test(button)) bits |= 1 << button
  return bits
}
