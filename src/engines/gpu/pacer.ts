import type { GpuContext } from './context.ts'

/** Cell updates a millisecond that a device is assumed to manage until it has been timed. Both are modest for their kind. */
const FIRST_GUESS = { software: 2e6, hardware: 2e7 }
/** Every pass costs the calling thread some microseconds, however small the board. */
const MAX_PASSES_PER_MS = 40

/** Sizes the batches of a long step to a time budget, from how long earlier ones took to pass their fences. */
export class Pacer {
  /** Generations a millisecond: lately, and on a board with nothing to skip. */
  private rate: number
  private busyRate: number
  private inFlight: Promise<void> = Promise.resolve()
  private lastFinishMs = 0

  constructor(
    private readonly context: GpuContext,
    cells: number,
  ) {
    this.rate = this.busyRate =
      FIRST_GUESS[context.isSoftware ? 'software' : 'hardware'] / Math.max(cells, 2 ** 18)
  }

  /** Call when the board was written to, since the last timing may owe much to skipping. */
  forget(): void {
    this.rate = this.busyRate
  }

  passesFor(budgetMs: number, generationsEach: number): number {
    return Math.max(1, Math.floor(budgetMs * Math.min(MAX_PASSES_PER_MS, this.rate / generationsEach)))
  }

  /**
   * Call after submitting a batch that began at `startMs`. Resolves when the batch before it has finished, so the
   * device always has the next one queued, and a short step never waits for a fence at all. A batch that `skipped` is
   * waited for itself, since the report of which tiles are awake can be fetched only from an idle device.
   */
  submitted(generations: number, startMs: number, budgetMs: number, skipped: boolean): Promise<void> {
    const previous = this.inFlight
    this.inFlight = this.context.fences.finished().then(() => {
      const now = performance.now()
      const elapsedMs = Math.max(0.5, now - Math.max(startMs, this.lastFinishMs))
      this.lastFinishMs = now
      // A short batch's time is mostly latency, so it can show only that the GPU is faster than was thought.
      if (elapsedMs < budgetMs / 2 && generations / elapsedMs < this.rate) return
      this.rate = Math.min(generations / elapsedMs, 4 * this.rate)
      if (!skipped) this.busyRate = this.rate
    })
    // If the context is lost, the next call reports it.
    this.inFlight.catch(() => {})
    return skipped ? this.inFlight : previous
  }
}
