interface HasW {
  w: number
}
class A implements HasW {
  get w() {
    return 3
  }
  set w(v) {
    console.log("set", v)
  }
}
const xs: HasW[] = [new A(), { w: 4 }]
for (const x of xs) {
  x.w++
  const { w } = x
  console.log(w, x["w"], { ...x }.w)
}
function tween<T, K extends keyof T>(o: T, k: K, v: T[K]) {
  o[k] = v
  return o[k]
}
console.log(tween(xs[0], "w", 9), tween(xs[1], "w", 9))

export {}
