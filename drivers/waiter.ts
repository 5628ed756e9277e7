/** How a board lets time pass. Each chip has its own safe way. */
export interface Waiter {
  /** Returns once `millis()` has reached `deadline`. Even when it already has, the firmware gets one turn. */
  until(deadline: number): Promise<void>
  /** Waits for at least `ms` from now. */
  pause(ms: number): Promise<void>
}
