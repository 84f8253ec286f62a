import { nextTask } from '../../core/time.ts'
import { ContextLostError } from './errors.ts'

/** How long a result waits for an idle GPU before it is fetched anyway. */
const MAX_DEFERRAL_MS = 500

interface Waiter {
  readonly sync: WebGLSync | null
  readonly settle: (isLost: boolean) => void
}

/** Waits for the GPU without blocking. WebGL has no event for that, so the oldest fence is polled. */
export class Fences {
  private readonly waiters: Waiter[] = []
  private readonly deferred: { readonly dueMs: number; readonly fetch: () => void }[] = []

  constructor(private readonly gl: WebGL2RenderingContext) {}

  /** Resolves when the work submitted so far has finished. */
  finished(): Promise<void> {
    return new Promise((resolve, reject) =>
      this.add((isLost) => (isLost ? reject(new ContextLostError()) : resolve())),
    )
  }

  /**
   * Calls `fetch` once the work submitted so far has finished and nothing later is under way. In Chromium, reading
   * a buffer blocks until every submitted command has run, even those that came after the buffer's own fence.
   */
  whenIdle<T>(fetch: () => T): Promise<T> {
    return new Promise((resolve, reject) => {
      const attempt = (): void => {
        try {
          const result = fetch()
          this.throwIfLost()
          resolve(result)
        } catch (error) {
          reject(error)
        }
      }
      this.add(() => this.deferred.push({ dueMs: performance.now() + MAX_DEFERRAL_MS, fetch: attempt }))
    })
  }

  /** Fetches what `whenIdle` is holding back, now, by blocking. Returns whether there was anything. */
  collect(): boolean {
    const due = this.deferred.splice(0)
    for (const { fetch } of due) fetch()
    return due.length > 0
  }

  throwIfLost(): void {
    if (this.gl.isContextLost()) throw new ContextLostError()
  }

  private add(settle: Waiter['settle']): void {
    const sync = this.gl.fenceSync(this.gl.SYNC_GPU_COMMANDS_COMPLETE, 0)
    this.gl.flush()
    if (this.waiters.push({ sync, settle }) === 1) void this.poll()
  }

  private async poll(): Promise<void> {
    const { gl, waiters, deferred } = this
    while (waiters.length > 0) {
      // A message between timers keeps them from being clamped to 4 ms. A hidden tab slows timers, so it gets none.
      if (!document.hidden) await new Promise((resolve) => setTimeout(resolve, 1))
      await nextTask()
      let passed = 0
      for (const { sync, settle } of waiters) {
        const isLost = !sync || gl.isContextLost()
        if (!isLost && gl.getSyncParameter(sync, gl.SYNC_STATUS) !== gl.SIGNALED) break
        gl.deleteSync(sync)
        settle(isLost)
        passed++
      }
      waiters.splice(0, passed)
      // Overdue results wait for a fence to pass too, since the stall is shortest then.
      if (passed > 0 && (waiters.length === 0 || deferred[0]?.dueMs < performance.now())) this.collect()
    }
  }
}
