let n = 0
const o = {
  get next() {
    return ++n
  },
  set only(v: number) {
    n += v
  },
}
void o.next
console.log(o.next + o.next, n)
o.only = 10
console.log(o.only, n)
const { next } = o
console.log(next, o?.next)
class A {
  get v() {
    return 1
  }
}
class B extends A {}
class C {
  v = 2
}
for (const x of [new B(), new C()]) console.log(x.v)
class Lazy {
  #c?: number[]
  get c() {
    return (this.#c ??= [n++])
  }
}
const l = new Lazy()
l.c.push(1)
console.log(l.c.join(), l.c === l.c)
class F {
  get f() {
    return (a: number) => a + 1
  }
  get length() {
    return 7
  }
  get size() {
    return 2
  }
}
console.log(new F().f(1), new F().length, [1].length, new Set([1]).size)

export {}
