type H = (n: number) => void
class Bus {
  private hs: Record<string, H[]> = {}
  on(e: string, h: H) {
    ;(this.hs[e] ??= []).push(h)
    return () => this.off(e, h)
  }
  off(e: string, h: H) {
    this.hs[e] = this.hs[e].filter(x => x !== h)
  }
  emit(e: string, n: number) {
    this.hs[e]?.forEach(h => h(n))
  }
}
class Hud {
  total = 0
  onHit = (n: number) => {
    this.total += n
  }
  bound = this.add.bind(this)
  add(n: number) {
    this.total += n * 100
  }
}
const bus = new Bus(),
  hud = new Hud()
bus.on("hit", hud.onHit)
bus.on("hit", hud.bound)
const stop = bus.on("hit", n => console.log("n", n))
bus.emit("hit", 1)
bus.off("hit", hud.onHit)
stop()
bus.emit("hit", 2)
bus.emit("none", 1)
console.log(hud.total, hud.onHit === hud.onHit)
function plain() {
  return 1
}
const table = { plain, other: plain }
console.log(table.plain === plain, table.plain === table.other)

export {}
