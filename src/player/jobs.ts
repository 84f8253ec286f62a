import { Signal } from '../core/signal.ts'

export interface Job {
  readonly label: string
  readonly startMs: number
  /** From 0 to 1, or null if unknown. */
  readonly share: number | null
  cancel(): void
}

export interface JobControl {
  readonly signal: AbortSignal
  readonly onProgress: (share: number) => void
}

/** The long work under way, for the page to show and the user to cancel. */
export class Jobs {
  readonly changed = new Signal()
  private readonly jobs = new Set<Job>()
  private readonly lifetime: AbortSignal

  constructor(lifetime: AbortSignal) {
    this.lifetime = lifetime
    lifetime.addEventListener('abort', () => this.jobs.forEach((job) => job.cancel()))
  }

  get active(): ReadonlySet<Job> {
    return this.jobs
  }

  /** A cancelled job rejects with an `AbortError`. Aborting `signal` cancels it too. */
  async run<T>(label: string, work: (control: JobControl) => Promise<T>, signal?: AbortSignal): Promise<T> {
    this.lifetime.throwIfAborted()
    signal?.throwIfAborted()
    const controller = new AbortController()
    const cancel = (): void => controller.abort()
    const job = { label, startMs: performance.now(), share: null as number | null, cancel }
    signal?.addEventListener('abort', cancel)
    this.jobs.add(job)
    this.changed.emit()
    try {
      return await work({ signal: controller.signal, onProgress: (share) => void (job.share = share) })
    } finally {
      signal?.removeEventListener('abort', cancel)
      this.jobs.delete(job)
      this.changed.emit()
    }
  }
}
