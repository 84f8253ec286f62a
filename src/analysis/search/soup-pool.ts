// Runs many soups at once. The page and the command each bring their own kind of worker.
import { reviveError } from '../../core/errors.ts'
import { Pool } from '../../core/pool.ts'
import type { SoupSettings } from '../../core/settings.ts'
import type { JobKind, JobResult, SoupJobs } from './soup-jobs.ts'

/** `SOUP_JOBS`, on whichever thread. */
export interface SoupWorker {
  readonly jobs: SoupJobs
  stop(): void
}

export interface SoupBatch<Kind extends JobKind> {
  readonly kind: Kind
  readonly count: number
  readonly settingsOf: (index: number) => SoupSettings
  readonly maxGenerations: bigint
  /** Results arrive in no set order. */
  readonly onResult: (result: JobResult<Kind>, index: number) => void
}

export interface SoupPoolOptions {
  /** The most soups at a time. */
  readonly workers: number
  /** `onFailure` is for a worker that has died, as one does when it runs out of memory. */
  readonly start: (onFailure: (error: unknown) => void) => SoupWorker
  readonly signal?: AbortSignal
}

/** Runs soups 0 to `count − 1`. The first failure ends the batch, and no worker outlives it. */
export async function runSoups<Kind extends JobKind>(
  { kind, count, settingsOf, maxGenerations, onResult }: SoupBatch<Kind>,
  { workers, start, signal }: SoupPoolOptions,
): Promise<void> {
  const pool: Pool<SoupWorker> = new Pool({
    size: workers,
    start: () => {
      const worker = start((error) => pool.discard(worker, error))
      return worker
    },
    stop: (worker) => worker.stop(),
  })
  // A search may have billions of soups, so each is asked for only when a worker is free.
  let started = 0
  const lane = async (): Promise<void> => {
    while (started < count) {
      const index = started++
      const job = { settings: settingsOf(index), maxGenerations }
      onResult((await pool.run<unknown>(({ jobs }) => jobs[kind](job), signal)) as JobResult<Kind>, index)
    }
  }
  try {
    await Promise.all(Array.from({ length: workers }, lane))
  } catch (error) {
    throw reviveError(error)
  } finally {
    pool.dispose()
  }
}
