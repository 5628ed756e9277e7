import { freeBytes } from "./vm/heap"
import type { Hooks } from "./vm/interface"
import { Context, Heap } from "./vm/layout"
import type { Vm } from "./vm/vm"

/** Gives the VM a heap of the board's size, and follows how much of it is in use. */
export class HeapGauge {
  state = { used: 0, peak: 0 }

  constructor(
    private readonly vm: Vm,
    private readonly heapBytes: number,
  ) {}

  readonly hooks = {
    devs_gc_add_chunk: (heap, start) => this.vm.c.devs_gc_add_chunk(heap, start, this.heapBytes),
    devs_gc: heap => this.collect(heap),
  } satisfies Partial<Hooks>

  /** Collects garbage and then puts it back, so that the program sees no difference. */
  measure(): void {
    const heap = this.vm.u32(this.vm.context + Context.heap)
    this.vm.aside(heap, Heap.bytes + this.heapBytes, () => this.collect(heap))
  }

  private collect(heap: number): void {
    const { vm, state } = this
    vm.c.devs_gc(heap)
    if (!vm.context) return
    state.used = this.heapBytes - freeBytes(vm, vm.context)
    state.peak = Math.max(state.peak, state.used)
  }
}
