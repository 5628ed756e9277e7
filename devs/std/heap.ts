// Every allocation, and so every call, clears the whole of the free block that it is cut from: 187 us on an empty heap.
// A row of tiny posts across the lower heap keeps those blocks small. It costs no memory, only room for large
// objects, so the compiler announces each of those, and posts are pulled up as they need the room.

const GAP = 2048
/** What the VM and small objects that spill over may take of the open heap above the posts. */
const MARGIN = 10_000

const posts: (Buffer | undefined)[] = []
let standing = 0
/** How many more bytes of large objects fit above the posts. */
let room = 0

/** @brief */
export function prepareHeap(heapBytes: number): void {
  const count = (heapBytes >> 1) / GAP
  const gaps: (Buffer | undefined)[] = []
  for (let i = count - 1; i >= 0; i--) posts[i] = gaps[i] = undefined
  for (; standing < count; standing++) {
    gaps[standing] = Buffer.alloc(GAP)
    posts[standing] = Buffer.alloc(0)
  }
  room = heapBytes - count * GAP - MARGIN
  for (let i = 0; i < count; i++) gaps[i] = undefined
  // The VM collects once a quarter of the heap has been allocated, and only then do the gaps open.
  posts[count] = Buffer.alloc(heapBytes >> 2)
  posts[count] = undefined
  posts[count] = Buffer.alloc(0)
}

/** @brief */
export function reserveHeap(bytes: number): void {
  for (room -= bytes; room < 0 && standing > 0; room += GAP) posts[--standing] = undefined
}
