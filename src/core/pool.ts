export interface PoolOptions<W> {
  /** The most workers at a time. */
  readonly size: number
  readonly start: () => W
  /** `reason` is what the worker's task, if it had one, was rejected with. */
  readonly stop: (worker: W, reason: unknown) => void
  /** The most workers to keep while there is nothing to do. The default is all of them. */
  readonly maxIdle?: number
}

interface Task<W> {
  begin(worker: W): void
  fail(reason: unknown): void
}

/** Lends a bounded number of workers to tasks, in order of asking. A worker starts only when a task needs it. */
export class Pool<W> {
  private readonly waiting = new Set<Task<W>>()
  private readonly busy = new Map<W, Task<W>>()
  private readonly idle = new Set<W>()
  private disposed = false

  constructor(private readonly options: PoolOptions<W>) {}

  /**
   * Calls `use` with a worker that nothing else is using. Aborting rejects at once, and stops the worker if the task
   * has begun. A task that merely fails leaves its worker in the pool.
   */
  run<T>(use: (worker: W) => Promise<T>, signal?: AbortSignal): Promise<T> {
    const lifetime = new AbortController()
    return new Promise<T>((resolve, reject) => {
      signal?.throwIfAborted()
      if (this.disposed) throw stopped()
      const task: Task<W> = {
        begin: async (worker) => {
          try {
            resolve(await use(worker))
          } catch (error) {
            reject(error)
          }
          if (this.busy.delete(worker)) this.release(worker)
        },
        fail: reject,
      }
      signal?.addEventListener('abort', () => this.abort(task, signal.reason), { signal: lifetime.signal })
      this.waiting.add(task)
      this.dispatch()
    }).finally(() => lifetime.abort())
  }

  /** Stops a worker, as when it has died, and rejects its task with `reason`. One that has left already is ignored. */
  discard(worker: W, reason: unknown): void {
    const task = this.busy.get(worker)
    if (!this.busy.delete(worker) && !this.idle.delete(worker)) return
    task?.fail(reason)
    this.options.stop(worker, reason)
    this.dispatch()
  }

  /** Stops every worker. Running, waiting and later tasks reject with an `AbortError`. */
  dispose(): void {
    this.disposed = true
    for (const task of this.waiting) this.abort(task, stopped())
    for (const worker of [...this.busy.keys(), ...this.idle]) this.discard(worker, stopped())
  }

  private abort(task: Task<W>, reason: unknown): void {
    if (this.waiting.delete(task)) return task.fail(reason)
    for (const [worker, running] of this.busy) if (running === task) return this.discard(worker, reason)
  }

  private release(worker: W): void {
    this.idle.add(worker)
    this.dispatch()
    if (this.idle.size > (this.options.maxIdle ?? Infinity)) this.discard([...this.idle][0], stopped())
  }

  private dispatch(): void {
    for (const task of this.waiting) {
      if (this.busy.size >= this.options.size) return
      this.waiting.delete(task)
      try {
        const [worker = this.options.start()] = this.idle
        this.idle.delete(worker)
        this.busy.set(worker, task)
        task.begin(worker)
      } catch (error) {
        task.fail(error)
      }
    }
  }
}

function stopped(): DOMException {
  return new DOMException('The work was stopped.', 'AbortError')
}
