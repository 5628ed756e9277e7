// Every allocation, and so every call, clears the whole of the free block that it is cut from: 187 us on an empty heap.
// A row of tiny posts across the lower heap keeps those blocks small. It costs no memory, only room for large
// objects, so the compiler announces each of those, and posts are pulled up as they need the room.

const GAP = 2048
/** The share of the heap that the posts span. */
const FENCED = 0.44
/** What the VM and small objects that spill over may take of the open heap above the posts. */
const MARGIN = 16_000

/** The VM's own start-up leaves about this many holes, of up to a few hundred bytes. */
const HOLES = 12
const BUFFER_HEADER = 12

const posts: (Buffer | undefined)[] = []
let standing = 0
/** How many more bytes of large objects fit above the posts. */
let room = 0

/** The VM collects garbage at the first allocation after a quarter of the heap has been handed out. */
function collect(heapBytes: number, holder: (Buffer | undefined)[]): void {
  holder[0] = Buffer.alloc(heapBytes >> 2)
  holder[0] = undefined
  holder[0] = Buffer.alloc(0)
}

/** @brief */
export function prepareHeap(heapBytes: number): void {
  const count = Math.floor((heapBytes * FENCED) / GAP)
  const scaffold = new Array<Buffer | undefined>(1 + 6 * HOLES + count)
  let held = 1
  posts[count] = undefined
  collect(heapBytes, scaffold)
  // An allocation takes the first block that fits, so a post would fall into any hole that was left open.
  for (let size = 256; size >= 8; size >>= 1) {
    for (let i = 0; i < HOLES; i++) scaffold[held++] = Buffer.alloc(size > BUFFER_HEADER ? size - BUFFER_HEADER : 0)
  }
  for (; standing < count; standing++) {
    scaffold[held++] = Buffer.alloc(GAP)
    posts[standing] = Buffer.alloc(0)
  }
  room = heapBytes - count * GAP - MARGIN
  while (held > 0) scaffold[--held] = undefined
  // Only a collection opens the gaps.
  collect(heapBytes, scaffold)
}

/** @brief */
export function reserveHeap(bytes: number): void {
  // Small objects may lie between the open heap and the posts, so what does not fit there must fit in the gaps alone.
  if (bytes > room) room = 0
  for (room -= bytes; room < 0 && standing > 0; room += GAP) posts[--standing] = undefined
}
