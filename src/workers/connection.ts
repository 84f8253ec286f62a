import { type Remote, wrap } from 'comlink'
import { reviveError } from '../core/errors.ts'

/** A worker's functions. Calls fail instead of hanging if it dies, and Simmer's errors keep their class. */
export class Connection<Api> {
  private readonly remote: Remote<Api>
  private readonly waiting = new Set<(error: unknown) => void>()
  private readonly ended = new AbortController()
  private failure: unknown = null
  private closing = false

  /** The worker never outlives `lifetime`. */
  constructor(
    private readonly worker: Worker,
    lifetime: AbortSignal,
  ) {
    this.remote = wrap<Api>(worker)
    worker.addEventListener('error', (event) => {
      this.abort(new Error(`A background worker failed: ${event.message ?? 'it could not be loaded'}.`))
    })
    lifetime.addEventListener('abort', () => this.abort(lifetime.reason), { signal: this.ended.signal })
    if (lifetime.aborted) this.abort(lifetime.reason)
  }

  get isOpen(): boolean {
    return this.failure === null
  }

  call<T>(use: (remote: Remote<Api>) => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.failure) return reject(this.failure)
      this.waiting.add(reject)
      void use(this.remote)
        .then(resolve, (error: unknown) => reject(reviveError(error)))
        .finally(() => {
          this.waiting.delete(reject)
          if (this.closing) this.close()
        })
    })
  }

  /** Ends the worker once it has answered the calls made so far. */
  close(): void {
    this.closing = true
    if (this.waiting.size === 0) this.abort(new DOMException('The worker was closed.', 'AbortError'))
  }

  /** Ends the worker now. */
  abort(reason: unknown): void {
    this.failure ??= reason
    this.worker.terminate()
    this.ended.abort()
    for (const reject of this.waiting) reject(reason)
  }
}
