import * as ds from "@devicescript/core"

/** The native under `@devicescript/i2c`. It never waits, whatever the library's types say, and it allocates nothing. */
interface I2cNative {
  _i2cTransaction(address: number, write: Buffer, read?: Buffer): number
}

/** Writes `write`, then fills `read`. False if the part did not acknowledge. */
export function transact(address: number, write: Buffer, read?: Buffer): boolean {
  return (ds as unknown as I2cNative)._i2cTransaction(address, write, read) === 0
}

const HEX = "0123456789ABCDEF"

/** The error for a part that does not acknowledge. */
export function noAnswer(part: string, address: number): Error {
  const digits = `${HEX[address >> 4]}${HEX[address & 15]}`
  return new Error(`No ${part} answers at I2C address 0x${digits}. Check its power, SDA, SCL and the board's address.`)
}
