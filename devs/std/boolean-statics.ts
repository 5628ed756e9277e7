// Boolean's own members.

export function call(value?: unknown): boolean {
  return !!value
}
