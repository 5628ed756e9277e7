interface S {
  v: number
  name: string
  inv: Record<string, number>
  pos: [number, number]
  flags: string[]
}
const d: S = { v: 1, name: "Zoë", inv: { sword: 1 }, pos: [1.5, -2], flags: [] }
const l: S = { ...d, ...JSON.parse(JSON.stringify({ ...d, inv: { ...d.inv, 7: 2 } })) }
l.flags.push("a")
l.pos[0] *= 3
console.log(JSON.stringify(l, null, 2))
console.log(
  l.pos[0] % 2,
  l.inv[7] ? 1 : 0,
  l.name.length,
  d.flags.length,
  Object.entries(l.inv)
    .map(([k, v]) => `${k}:${v}`)
    .join(),
)
const m = new Map(Object.entries(l.inv))
console.log(
  JSON.stringify([...m].sort(([, a], [, b]) => a - b)),
  Object.fromEntries(m),
  JSON.stringify("x"),
  JSON.stringify(undefined),
  JSON.stringify(null),
)

for (const text of `01 -01 1. 1.e1 -.5 0x10 -Infinity "\t" [0,-0.05,100,1e-07,1E+00] {"01":"1.\\"-"}`.split(" ")) {
  try {
    console.log(JSON.parse(text))
  } catch (error) {
    console.log(text, (error as Error).name)
  }
}

export {}
