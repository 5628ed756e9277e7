// Helpers that take any object, and so meet arrays and accessors that their types do not mention.
function copy<T>(value: T): T {
  if (typeof value !== "object" || value === null) return value
  const result = (Array.isArray(value) ? [] : {}) as T
  for (const key in value) result[key] = copy(value[key])
  return result
}
console.log(JSON.stringify(copy({ name: "save", doors: [1, { open: [true] }] })))

class Placed {
  y = 0
  read<Key extends keyof this>(key: Key): this[Key] {
    return this[key]
  }
}
class Slider extends Placed {
  private half = 1
  get x() {
    return this.half * 2
  }
  set x(x) {
    this.half = x / 2
  }
}

function nudge<Key extends string>(target: Record<Key, number>, key: Key): number {
  return (target[key] += 3)
}
function put<T extends Placed, Key extends keyof T>(target: T, key: Key, value: T[Key]): void {
  target[key] = value
}
const slider = new Slider()
console.log(nudge(slider, "x"), nudge(slider, "y"), slider.x)
put(slider, "x", 8)
console.log(slider.x, slider.read("x"), Object.keys(slider))

function kindOf<T>(value: T): string {
  return value ? typeof value : "nothing"
}
console.log(kindOf(Slider), kindOf(slider))

export {}
