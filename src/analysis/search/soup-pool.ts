// Runs many soups at once. The page and the command each bring their own kind of worker.
import { reviveError } from '../../core/errors.ts'
import { Pool } from '../../core/pool.ts'
import type { Rule } from '../../core/rule.ts'
import type { SoupSettings } from '../../core/settings.ts'
import type { Tally } from '../census/tally.ts'
import type { SweepRun } from './sweep.ts'

export interface HashSoups {
  readonly root: string
  readonly rule: Rule
}

/** apgsearch's soups from a root, or Simmer's own with their numbers as seeds. */
export type SoupSource = HashSoups | { readonly settings: SoupSettings }

export interface Search {
  readonly source: SoupSource
  /** The first soup's number. */
  readonly from: number
  /** It may be Infinity. */
  readonly count: number
  readonly maxGenerations: bigint
}

export interface Batch extends Search, Pick<Tally, 'keeps'> {
  /** Soups that settle sooner than this need not be ranked. */
  readonly minLifespan: number
}

export interface SoupJobs {
  searchBatch(batch: Batch): Promise<Tally>
  sweep(settings: SoupSettings, maxGenerations: bigint): Promise<SweepRun>
}

/** `SOUP_JOBS`, on whichever thread. */
export interface SoupWorker {
  readonly jobs: SoupJobs
  stop(): void
}

export interface SoupPoolOptions {
  /** The most jobs at a time. */
  readonly workers: number
  /** `onFailure` is for a worker that has died, as one does when it runs out of memory. */
  readonly start: (onFailure: (error: unknown) => void) => SoupWorker
  readonly signal?: AbortSignal
}

type RunJob = <T>(job: (jobs: SoupJobs) => Promise<T>) => Promise<T>

/**
 * Calls `lane` once for each worker. A search may have billions of soups, so each lane asks for a job only when its last
 * is done. The first failure ends them all, and no worker outlives them.
 */
export async function inLanes(
  { workers, start, signal }: SoupPoolOptions,
  lane: (run: RunJob) => Promise<void>,
): Promise<void> {
  const pool: Pool<SoupWorker> = new Pool({
    size: workers,
    start: () => {
      const worker = start((error) => pool.discard(worker, error))
      return worker
    },
    stop: (worker) => worker.stop(),
  })
  const run: RunJob = (job) => pool.run(({ jobs }) => job(jobs), signal)
  try {
    await Promise.all(Array.from({ length: workers }, () => lane(run)))
  } catch (error) {
    throw reviveError(error)
  } finally {
    pool.dispose()
  }
}
