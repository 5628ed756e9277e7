// Unlike Number's functions of the same names, these convert their argument first.
import { toNumber } from "./convert"
import * as numbers from "./number-statics"

export function isNaN(value: unknown): boolean {
  return numbers.isNaN(toNumber(value))
}

export function isFinite(value: unknown): boolean {
  return numbers.isFinite(toNumber(value))
}
