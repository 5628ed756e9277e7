// Aseprite's blend modes, which are those of the W3C's Compositing and Blending, and three more.

/** Red, green and blue, from 0 to 1. */
type Color = number[]
/** The colour that a layer gives over what is behind it. */
export type Blend = (back: Color, front: Color) => Color
type ChannelBlend = (back: number, front: number) => number

const screen: ChannelBlend = (back, front) => back + front - back * front
const hardLight: ChannelBlend = (back, front) => (front < 0.5 ? back * 2 * front : screen(back, 2 * front - 1))
const divide: ChannelBlend = (back, front) => (back === 0 ? 0 : Math.min(1, back / front))

const softLight: ChannelBlend = (back, front) => {
  const lightest = back <= 0.25 ? ((16 * back - 12) * back + 4) * back : Math.sqrt(back)
  return back + (2 * front - 1) * (front <= 0.5 ? back * (1 - back) : lightest - back)
}

function byChannel(blend: ChannelBlend): Blend {
  return (back, front) => back.map((channel, i) => blend(channel, front[i]))
}

function luminosityOf([red, green, blue]: Color): number {
  return 0.3 * red + 0.59 * green + 0.11 * blue
}

function saturationOf(color: Color): number {
  return Math.max(...color) - Math.min(...color)
}

/** A colour that would leave the range goes towards grey until it fits. */
function withLuminosityOf(model: Color, color: Color): Color {
  const [grey, own] = [luminosityOf(model), luminosityOf(color)]
  const offsets = color.map(channel => channel - own)
  const scale = Math.min(1, ...offsets.map(offset => (offset === 0 ? 1 : ((offset < 0 ? 0 : 1) - grey) / offset)))
  return offsets.map(offset => grey + offset * scale)
}

function withSaturationOf(model: Color, color: Color): Color {
  const [least, own] = [Math.min(...color), saturationOf(color)]
  return color.map(channel => (own === 0 ? 0 : ((channel - least) * saturationOf(model)) / own))
}

/** In the order of their numbers in a file. */
export const BLENDS: Blend[] = Object.values<Blend>({
  normal: (_, front) => front,
  multiply: byChannel((back, front) => back * front),
  screen: byChannel(screen),
  overlay: byChannel((back, front) => hardLight(front, back)),
  darken: byChannel(Math.min),
  lighten: byChannel(Math.max),
  colorDodge: byChannel((back, front) => divide(back, 1 - front)),
  colorBurn: byChannel((back, front) => 1 - divide(1 - back, front)),
  hardLight: byChannel(hardLight),
  softLight: byChannel(softLight),
  difference: byChannel((back, front) => Math.abs(back - front)),
  exclusion: byChannel((back, front) => back + front - 2 * back * front),
  hue: (back, front) => withLuminosityOf(back, withSaturationOf(back, front)),
  saturation: (back, front) => withLuminosityOf(back, withSaturationOf(front, back)),
  color: (back, front) => withLuminosityOf(back, front),
  luminosity: (back, front) => withLuminosityOf(front, back),
  addition: byChannel((back, front) => Math.min(1, back + front)),
  subtract: byChannel((back, front) => Math.max(0, back - front)),
  divide: byChannel(divide),
})

/** Lays a pixel over the one at `at`. Both are red, green, blue and alpha, from 0 to 255. */
export function layOver(
  canvas: Uint8ClampedArray,
  at: number,
  pixel: ArrayLike<number>,
  opacity: number,
  blend: Blend,
): void {
  const alpha = (pixel[3] / 0xff) * opacity
  if (alpha === 0) return
  const behind = canvas[at + 3] / 0xff
  const total = alpha + behind * (1 - alpha)
  const back = [canvas[at] / 0xff, canvas[at + 1] / 0xff, canvas[at + 2] / 0xff]
  const front = [pixel[0] / 0xff, pixel[1] / 0xff, pixel[2] / 0xff]
  const blended = blend(back, front)
  // Over what is partly clear, Aseprite gives the blend this share, and plain painting the rest.
  const share = behind + (1 - behind) * behind * alpha
  for (let i = 0; i < 3; i++)
    canvas[at + i] = (back[i] + (front[i] + (blended[i] - front[i]) * share - back[i]) * (alpha / total)) * 0xff
  canvas[at + 3] = total * 0xff
}
