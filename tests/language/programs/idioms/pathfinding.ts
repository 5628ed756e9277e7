type N = { x: number; y: number; g: number; f: number; from?: N }
const map = ["S..#....", ".#.#.##.", ".#...#..", ".####.#.", "......#E"]
const open: N[] = [{ x: 0, y: 0, g: 0, f: 0 }]
const seen = new Set<string>()
while (open.length) {
  open.sort((a, b) => a.f - b.f || a.g - b.g)
  const n = open.shift()!
  if (map[n.y][n.x] === "E") {
    const path: string[] = []
    for (let c: N | undefined = n; c; c = c.from) path.unshift(`${c.x}${c.y}`)
    console.log(path.join(">"))
    break
  }
  for (const [dx, dy] of [
    [1, 0],
    [0, 1],
    [-1, 0],
    [0, -1],
  ] as const) {
    const x = n.x + dx,
      y = n.y + dy,
      k = [x, y].join()
    if ((map[y]?.[x] ?? "#") === "#" || seen.has(k)) continue
    seen.add(k)
    open.push({ x, y, g: n.g + 1, f: n.g + 1 + Math.abs(7 - x) + Math.abs(4 - y), from: n })
  }
}

export {}
