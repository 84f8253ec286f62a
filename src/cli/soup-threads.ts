// The soup pool on Node's threads, and the options that `census`, `search` and `sweep` share.
import { MessageChannel, Worker } from 'node:worker_threads'
import { type Endpoint, wrap } from 'comlink'
import type { Command } from 'commander'
import type { Tally } from '../analysis/census/tally.ts'
import { runSearch, SEARCH_GENERATIONS } from '../analysis/search/search.ts'
import { SOUP_JOBS } from '../analysis/search/soup-jobs.ts'
import type { Search, SoupJobs, SoupPoolOptions, SoupWorker } from '../analysis/search/soup-pool.ts'
import { formatCount } from '../core/numbers.ts'
import { parseSetting } from '../core/settings.ts'
import { withProgress } from './progress.ts'
import { parseThreads } from './threads.ts'

export interface PoolOptions {
  generations?: string
  threads?: string
}

interface PoolLimits {
  readonly maxGenerations: bigint
  readonly threads: number
}

export function addPoolOptions(command: Command): Command {
  return command
    .option(
      '--generations <N>',
      `the most steps to wait for a board to settle (default: ${formatCount(SEARCH_GENERATIONS)})`,
    )
    .option('--threads <N>', 'how many soups to run at once (default: one for each core)')
}

export function limitsFrom({ generations, threads }: PoolOptions): PoolLimits {
  return {
    maxGenerations: parseSetting('generation', generations ?? SEARCH_GENERATIONS),
    threads: parseThreads(threads),
  }
}

/** A pool of threads. With one thread, it is this one. */
export function threadPool(workers: number, signal?: AbortSignal): SoupPoolOptions {
  return { workers, signal, start: workers > 1 ? startThread : () => ({ jobs: SOUP_JOBS, stop() {} }) }
}

/** Runs a search under a progress line. */
export function searchOnThreads(
  search: Search,
  tally: Tally,
  threads: number,
  signal?: AbortSignal,
): Promise<void> {
  const pool = threadPool(Math.min(threads, search.count), signal)
  return withProgress('Soup', (report) =>
    runSearch(search, tally, pool, () => report(tally.soups, search.count)),
  )
}

function startThread(onFailure: (error: unknown) => void): SoupWorker {
  const { port1, port2 } = new MessageChannel()
  const thread = new Worker(new URL('./soup.worker.ts', import.meta.url), {
    workerData: port2,
    transferList: [port2],
  })
  thread.on('error', onFailure)
  // Node's ports are event targets, as comlink needs, and its workers are not.
  return { jobs: wrap<SoupJobs>(port1 as unknown as Endpoint), stop: () => void thread.terminate() }
}
