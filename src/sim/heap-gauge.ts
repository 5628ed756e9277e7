import type { Hardware } from "./chip/hardware"
import { freeBytes } from "./vm/heap"
import type { Hooks } from "./vm/interface"
import { Context, Heap } from "./vm/layout"

/** Gives the VM a heap of the board's size, and follows how much of it is in use. */
export class HeapGauge {
  state = { used: 0, peak: 0, collectingUs: 0 }

  constructor(private readonly hardware: Hardware) {}

  readonly hooks = {
    devs_gc_add_chunk: (heap, start) => this.hardware.vm.c.devs_gc_add_chunk(heap, start, this.hardware.chip.heapBytes),
    devs_gc: heap => {
      const began = this.hardware.clock.now
      this.collect(heap)
      this.state.collectingUs += this.hardware.clock.now - began
    },
  } satisfies Partial<Hooks>

  /** Collects garbage and then puts it back, so that the program sees no difference. */
  measure(): void {
    const { vm, chip } = this.hardware
    const heap = vm.u32(vm.context + Context.heap)
    vm.aside(heap, Heap.bytes + chip.heapBytes, () => this.collect(heap))
  }

  private collect(heap: number): void {
    const { vm, chip } = this.hardware
    vm.c.devs_gc(heap)
    if (!vm.context) return
    this.state.used = chip.heapBytes - freeBytes(vm, vm.context)
    this.state.peak = Math.max(this.state.peak, this.state.used)
  }
}
