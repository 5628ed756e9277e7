async function double(value: number): Promise<number> {
  if (value < 0) throw new RangeError("negative")
  return value * 2
}

const held = double(2)
console.log(await held, await held, await double(3).then(double))
console.log(`${await Promise.all([double(1), 5, double(2)])} ${await Promise.all([1, 2].map(double))}`)
console.log(await Promise.all([double(-1), double(1)]).catch((error: Error) => error.message))
console.log((await Promise.allSettled([double(-1), double(1)])).map(result => result.status).join())
console.log(await double(4).finally(() => console.log("finally")))

let open = (_code: number): void => {}
const door = new Promise<number>(resolve => (open = resolve))
async function guard(name: string): Promise<void> {
  console.log(`${name} waits`)
  console.log(`${name} enters with ${await door}`)
}
const guards = [guard("first"), guard("second")]
console.log(await Promise.race([door, double(8)]))
open(7)
open(8)
console.log("opened")
await Promise.all(guards)

const later = Promise.resolve(1).then(() => console.log("handler"))
console.log("attached")
await later

// However long a task computes, no other runs until it waits.
let counted = 0
async function count(limit: number): Promise<number> {
  for (let i = 0; i < limit; i++) counted++
  return counted
}
const counters: Promise<number>[] = []
for (const limit of [20000, 1, 300]) counters.push(count(limit))
console.log(counted, `${await Promise.all(counters)}`)

try {
  await new Promise((_, reject) => reject(new TypeError("refused")))
} catch (error) {
  console.log(`${error}`)
}

export {}
