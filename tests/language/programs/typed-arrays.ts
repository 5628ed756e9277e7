import { attempt, below, pick, position } from "./dice"

const value = () =>
  pick([0, 1, -1, 2.5, 3.5, -2.7, 127, 128, 255, 300, 32768, 65537, 2 ** 31, -(2 ** 31), 3e9, 0.1, NaN, Infinity])

for (let round = 0; round < 12; round++) {
  const values = [value(), value(), value(), value()]
  console.log(`${new Uint8Array(values)}|${new Int8Array(values)}|${new Uint8ClampedArray(values)}`)
  console.log(
    `${new Uint16Array(values)}|${new Int16Array(values)}|${new Uint32Array(values)}|${new Int32Array(values)}`,
  )
  console.log(`${new Float32Array(values).sort()}|${Float64Array.from(values, x => x * 2)}`)
}

for (let round = 0; round < 100; round++) {
  const whole = Int16Array.from({ length: 8 }, () => below(5) - 1)
  const a = whole.subarray(below(3), 5 + below(4))
  const [i, j, k] = [position(), position(), position()]
  console.log(`[${a}] ${i} ${j} ${k} ${a.byteOffset} ${a.byteLength} ${a.buffer === whole.buffer}`)
  console.log(
    `${a[i]} ${a.at(i)} ${a.slice(i, j)}|${a.subarray(i, j)}|${a.indexOf(1, i)} ${a.lastIndexOf(1, i)} ${a.includes(2)}`,
  )
  console.log(
    `${a.map((x, n) => x * 20000 + n)}|${a.filter(x => x)}|${a.find(x => x > 1)} ${a.findLastIndex(x => x < 1)}`,
  )
  console.log(
    `${a.some(x => x > 2)} ${a.every(x => x)} ${a.reduce((x, y) => x * 2 + y)} ${a.reduceRight((x, y) => x * 2 + y, 1)}`,
  )
  console.log(`${a.toSorted()}|${a.toReversed()}|${[...a.entries()]}|${attempt(() => a.with(i, 9))}`)
  a[i] = 77
  console.log(`${whole}|${a.copyWithin(i, j, k)}|${a.fill(value(), j, k)}`)
  console.log(
    attempt(() => a.set(pick([whole.subarray(1, 4), Uint8Array.of(200, 9), [5, 6]]), below(6) - 1)),
    `${whole}`,
  )
}

const memory = new ArrayBuffer(8)
new Float32Array(memory)[1] = 1.5
console.log(`${new Uint8Array(memory)} ${new Uint16Array(memory, 6, 1)} ${new Uint8Array(memory.slice(6))}`)
console.log(
  `${attempt(() => new Uint16Array(memory, 1))} ${attempt(() => new Uint8Array(-1))} ${Int32Array.BYTES_PER_ELEMENT}`,
)
console.log(JSON.stringify(Uint8Array.of(4, 5)), Math.max(...Uint8Array.of(4, 5)))

const view = new DataView(new ArrayBuffer(12), 1, 10)
for (let round = 0; round < 40; round++) {
  const [at, little, x] = [below(3), below(2) === 0, value()]
  pick([
    () => view.setInt8(at, x),
    () => view.setUint16(at, x, little),
    () => view.setInt32(at, x, little),
    () => view.setFloat32(at, x || 1, little),
    () => view.setFloat64(at, x || 1, little),
  ])()
  console.log(`${new Uint8Array(view.buffer)} ${view.getInt8(at)} ${view.getInt16(at, little)} ${view.getUint32(at)}`)
}
console.log(attempt(() => view.getUint16(9)))
