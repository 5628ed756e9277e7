// Arbitraries that spoil a good file.
import fc from "fast-check"

export const numRuns = Number(process.env.FUZZ_RUNS ?? 150)

/** Changes a few bytes, or cuts it short. */
export function bytesLike(original: Uint8Array) {
  const edits = fc.array(fc.tuple(fc.integer({ min: 0, max: original.length - 1 }), fc.oneof(fc.nat(255), fc.nat(4))), {
    maxLength: 3,
  })
  return fc.tuple(fc.noBias(edits), fc.option(fc.nat(original.length), { freq: 2 })).map(([changes, cut]) => {
    const bytes = Buffer.from(original)
    for (const [at, value] of changes) bytes[at] = value
    return changes.length === 0 ? bytes.subarray(0, cut ?? 0) : bytes
  })
}

/** Keeps the syntax, so as to get past its check. */
export function valuesLike(original: string, value: RegExp) {
  const odd = fc.constantFrom(
    "0",
    "1",
    "3",
    "-1",
    "0.5",
    "65535",
    "4294967295",
    "1e99",
    "null",
    "true",
    "[]",
    "{}",
    "__proto__",
    "constructor",
  )
  const places = [...original.matchAll(value)]
  return fc
    .tuple(fc.constantFrom(...places), odd)
    .map(([{ index, 0: old }, text]) => original.slice(0, index) + text + original.slice(index + old.length))
}
