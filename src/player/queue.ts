/** A task that breaks the device this many times is itself the cause. */
const MAX_BREAKDOWNS = 2

/** What a queue needs in order to outlast the graphics device. */
export interface Repairs {
  /** Puts right whatever has broken, if anything has. */
  mend(): Promise<void>
  /** Takes note of an error, and says whether it is a breakdown that `mend` puts right. */
  covers(error: unknown): boolean
}

/** Gives tasks the run on screen one at a time, in the order they were asked for. */
export class Queue {
  /** Tasks that are running or waiting. */
  length = 0
  private readonly repairs: Repairs
  private readonly lifetime: AbortSignal
  private tail: Promise<unknown> = Promise.resolve()

  constructor(repairs: Repairs, lifetime: AbortSignal) {
    this.repairs = repairs
    this.lifetime = lifetime
  }

  /** If the device breaks down, the board is rebuilt and the task starts again, so it must be safe to repeat. */
  run<T>(task: () => Promise<T>): Promise<T> {
    this.length++
    const result = this.tail.then(() => this.attempt(task)).finally(() => this.length--)
    this.tail = result.catch(() => {})
    return result
  }

  private async attempt<T>(task: () => Promise<T>): Promise<T> {
    for (let breakdowns = 1; ; breakdowns++) {
      this.lifetime.throwIfAborted()
      await this.repairs.mend()
      try {
        return await task()
      } catch (error) {
        this.lifetime.throwIfAborted()
        if (!this.repairs.covers(error) || breakdowns >= MAX_BREAKDOWNS) throw error
      }
    }
  }
}
