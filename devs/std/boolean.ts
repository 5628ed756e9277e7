// Boolean.prototype.

export function toString(value: boolean): string {
  return "" + value
}

export function valueOf(value: boolean): boolean {
  return value
}
