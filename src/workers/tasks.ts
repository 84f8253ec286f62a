import { proxy, type Remote } from 'comlink'
import type { CensusReport } from '../analysis/census/report.ts'
import { type Pattern, withoutHistory } from '../core/pattern.ts'
import { Pool } from '../core/pool.ts'
import { worldIn } from '../core/rule.ts'
import type { Jobs } from '../session/jobs.ts'
import type { SettlingFinder } from '../session/settle.ts'
import { Connection } from './connection.ts'
import type { TaskApi } from './task.worker.ts'

/** Enough that a census, a proof of settling and the soup that it asks for still leave one for opening a file. */
const MAX_WORKERS = 4

type TaskWorker = Connection<TaskApi>

/** Runs files and analysis off the page's thread. A task has a worker to itself, so cancelling simply ends that worker. */
export class Tasks {
  private readonly pool: Pool<TaskWorker>

  constructor(
    private readonly jobs: Jobs,
    lifetime: AbortSignal,
  ) {
    this.pool = new Pool<TaskWorker>({
      size: MAX_WORKERS,
      maxIdle: 1,
      start: () =>
        new Connection(
          new Worker(new URL('./task.worker.ts', import.meta.url), { type: 'module' }),
          lifetime,
        ),
      stop: (worker, reason) => worker.abort(reason),
    })
    lifetime.addEventListener('abort', () => this.pool.dispose())
  }

  run<T>(use: (remote: Remote<TaskApi>) => Promise<T>, signal?: AbortSignal): Promise<T> {
    return this.pool.run(
      (worker) =>
        worker.call(use).catch((error: unknown) => {
          if (!worker.isOpen) this.pool.discard(worker, error)
          throw error
        }),
      signal,
    )
  }

  readonly findSettling: SettlingFinder = (stop) => (world, snapshot, earlier, first) =>
    this.run((worker) => worker.findSettling(world, snapshot, proxy(earlier), first), stop)

  takeCensus(board: Pattern): Promise<CensusReport> {
    const pattern = withoutHistory(board)
    return this.runAsJob('Taking a census', (worker, onProgress) =>
      worker.takeCensus(worldIn(pattern), pattern, onProgress),
    )
  }

  /** Runs a task as a job that the user sees and can cancel. `onProgress` may be passed to the worker. */
  runAsJob<T>(
    label: string,
    use: (remote: Remote<TaskApi>, onProgress: (share: number) => void) => Promise<T>,
    stop?: AbortSignal,
  ): Promise<T> {
    return this.jobs.run(
      label,
      ({ signal, onProgress }) => this.run((remote) => use(remote, proxy(onProgress)), signal),
      stop,
    )
  }
}
