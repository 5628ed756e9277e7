import fitted from "./prices.json"

const prices: Record<string, number> = fitted

/** For a function of the VM that no calibration program reaches. */
const TYPICAL_CALL = 14
const TYPICAL_INSTRUCTION = 1.8

/**
 * The cycles that an RP2040 spends on one unit of some kind of work: a call of one of the VM's C functions, an
 * instruction in its body or in one of its loops, a byte copied, or something that the host does in the firmware's place.
 */
export function price(work: string): number {
  return prices[work] ?? typicalPrice(work)
}

export function typicalPrice(work: string): number {
  return work.endsWith(" call") ? TYPICAL_CALL : TYPICAL_INSTRUCTION
}
