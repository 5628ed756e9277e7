// String's own members.
import { toText } from "./convert"
import { finite } from "./hints"

export function call(...values: unknown[]): string {
  return values.length === 0 ? "" : toText(values[0])
}

function character(code: number): string {
  // The VM stops dead on a string that is not valid UTF-8.
  if (!(code >= 0 && code < 0xd800) && !(code >= 0xe000 && code < 0xfffe)) {
    throw new RangeError("A string on this device cannot hold the character code " + code)
  }
  return String.fromCharCode(code)
}

export function fromCodePoint(...codes: number[]): string {
  let text = ""
  for (const code of codes) text += character(code)
  return text
}

export function fromCharCode(...codes: number[]): string {
  if (codes.length === 1) return character(finite(codes[0]) & 0xffff)
  let text = ""
  for (const code of codes) text += character(finite(code) & 0xffff)
  return text
}
