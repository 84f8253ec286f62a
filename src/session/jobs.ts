import { signal } from '@preact/signals-core'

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
  readonly active = signal<readonly Job[]>([])

  constructor(private readonly lifetime: AbortSignal) {
    lifetime.addEventListener('abort', () => this.active.peek().forEach((job) => job.cancel()))
  }

  /** A cancelled job rejects with an `AbortError`. Aborting `stop` cancels it too. */
  async run<T>(label: string, work: (control: JobControl) => Promise<T>, stop?: AbortSignal): Promise<T> {
    this.lifetime.throwIfAborted()
    stop?.throwIfAborted()
    const controller = new AbortController()
    const cancel = (): void => controller.abort()
    const job = { label, startMs: performance.now(), share: null as number | null, cancel }
    stop?.addEventListener('abort', cancel)
    this.active.value = [...this.active.peek(), job]
    try {
      return await work({ signal: controller.signal, onProgress: (share) => void (job.share = share) })
    } finally {
      stop?.removeEventListener('abort', cancel)
      this.active.value = this.active.peek().filter((each) => each !== job)
    }
  }
}
