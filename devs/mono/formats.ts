// MicroPython's two ways of packing a 1-bit picture, turned into the VM's: column by column, top pixel in bit 0.

/** Each byte is 8 pixels of a column, with the top one in bit 0. A row of bytes covers 8 rows of pixels. */
export const MONO_VLSB = 0
/** Each byte is 8 pixels of a row, with the left one in bit 7. Every row starts a new byte. */
export const MONO_HLSB = 3

export function bytesFor(pixels: number): number {
  return (pixels + 7) >> 3
}

export function toColumns(data: Buffer | number[], width: number, height: number, format: number): Buffer {
  if (format !== MONO_VLSB && format !== MONO_HLSB)
    throw new RangeError(`A FrameBuffer's format is MONO_HLSB or MONO_VLSB, not ${format}.`)
  const needed = format === MONO_VLSB ? width * bytesFor(height) : bytesFor(width) * height
  if (data.length < needed)
    throw new RangeError(`A ${width}x${height} FrameBuffer in this format needs ${needed} bytes, not ${data.length}.`)
  return format === MONO_VLSB ? fromPages(data, width, bytesFor(height)) : fromRows(data, width, height)
}

function fromPages(data: Buffer | number[], width: number, pages: number): Buffer {
  const size = width * pages
  const columns = Buffer.alloc(size)
  let from = 0
  for (let page = 0; page < pages; page++) for (let to = page; to < size; to += pages) columns[to] = data[from++]
  return columns
}

function fromRows(data: Buffer | number[], width: number, height: number): Buffer {
  const pages = bytesFor(height)
  const size = width * pages
  const columns = Buffer.alloc(size)
  let from = 0
  for (let y = 0; y < height; y++) {
    const bit = 1 << (y & 7)
    for (let start = y >> 3; start < size; start += 8 * pages)
      for (
        let pixels = data[from++] & 0xff, to = start;
        pixels && to < size;
        pixels = (pixels << 1) & 0xff, to += pages
      )
        if (pixels & 0x80) columns[to] |= bit
  }
  return columns
}
