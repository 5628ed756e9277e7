// The natives that move bytes and pixels, at many sizes and alignments, clipped and not.
import { Image } from "@devicescript/graphics"
import { roll } from "./dice"

const from = Buffer.alloc(4200)
const to = Buffer.alloc(4200)
const constant = hex`00112233445566778899aabbccddeeff00112233445566778899aabbccddeeff`
let total = 0

for (let i = 0; i < 80; i++) {
  const length = 1 + roll(1 << (3 + (i % 10)))
  to.blitAt(4 * roll(8), from, 4 * roll(8), length)
  to.blitAt(roll(8), from, roll(8), length)
  to.blitAt(roll(8), constant, 0, roll(32))
  to.fillAt(roll(8), length, 0)
  to[i] = from[i] + constant[i & 15]
  to.setAt(i, "u16", to.getAt(i, "u8") + constant.getAt(2, "i16"))
  to.setAt(4 * i, "i32", from.getAt(4 * i, "u32") + from.getAt(i, "u16"))
  to.setAt(8, "f32", from.getAt(16, "f64") + 0.5)
  total += to.length + from.indexOf(1, 0, length >> 3)
}

for (let i = 0; i < 160; i++) {
  // Sprites are seen as 1-bit images up to 16 times as tall, and some are solid and some nearly empty.
  for (let at = 0; at < 256; at += 64) from.fillAt(at, 64, [0, 255, roll(256)][roll(3)])
  from.blitAt(256, from, 0, 256)
  from.blitAt(512, from, 0, 512)
  const height = i & 1 ? 8 << roll(6) : 2 + roll(40)
  const sprite = Image.alloc(1 + roll(24), height, 1, from, 0)
  const mono = Image.alloc(32, i & 2 ? 1024 : 32 + 32 * roll(8), 1, to, 0)
  const color = Image.alloc(8 + roll(56), 8 + 8 * roll(12), 4, to, 0)
  const x = roll(24) - 4
  const y = i & 4 ? 16 * roll(4) - 16 : roll(24) - 4

  mono.drawImage(sprite, x, y)
  mono.drawTransparentImage(sprite, x, y)
  color.drawTransparentImage(sprite, x, y, roll(16))
  if (mono.overlapsWith(sprite, x, y)) total++
  mono.fillRect(x, y, 1 + roll(16), height, i & 1)
  color.fillRect(x, y, 1 + roll(32), 1 + roll(48), roll(16))
  color.set(x, y, mono.get(y, x) + color.get(x, y))
  mono.set(x, y, sprite.width + sprite.height)
  if (i % 4 > 0) continue
  color.fill(3)
  mono.fill(0)
  color.drawLine(x, y, roll(60), roll(60), 2)
  mono.drawLine(x, y, roll(30), roll(60), 1)
  color.fillCircle(16, 16, 1 + roll(12), 5)
  for (const [target, source] of [
    [color, sprite],
    [mono, sprite],
    [color, Image.alloc(16, 16, 4, from, 0)],
  ]) {
    const [width, height] = [1 + roll(32), 1 + roll(32)]
    const all = [x, y, width, height, source, 0, 0, 1 + roll(width), 1 + roll(height), roll(2) === 0, false]
    ;(target as unknown as { blit(...all: unknown[]): void }).blit(...all)
  }
  const copy = sprite.clone()
  if (copy.equals(sprite)) copy.flipX()
  if (height < 40) copy.flipY()
}
console.log(total)
