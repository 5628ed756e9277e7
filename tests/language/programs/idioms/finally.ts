/* eslint-disable no-unsafe-finally, no-useless-assignment -- they are what is tested */
function f(n: number) {
  for (let i = 0; i < 3; i++) {
    try {
      try {
        if (n === 0) continue
        if (n === 1) break
        if (n === 2) return "r"
        throw new Error("t")
      } finally {
        console.log("in", i)
      }
    } catch {
      return "c"
    } finally {
      console.log("out", i)
      if (n === 3) return "over"
    }
  }
  return "end"
}
for (const n of [0, 1, 2, 3, 4]) console.log(f(n))
function g() {
  let x = 1
  try {
    return x
  } finally {
    x = 2
  }
}
console.log(g())

export {}
