// The soup pool on Node's threads, and the options that `census` and `sweep` share.
import { MessageChannel, Worker } from 'node:worker_threads'
import { type Endpoint, wrap } from 'comlink'
import type { Command } from 'commander'
import { type JobKind, SOUP_JOBS, type SoupJobs } from '../analysis/search/soup-jobs.ts'
import { runSoups, type SoupBatch, type SoupWorker } from '../analysis/search/soup-pool.ts'
import { formatCount } from '../core/numbers.ts'
import { parseSetting } from '../core/settings.ts'
import { withProgress } from './progress.ts'
import { parseThreads } from './threads.ts'

const DEFAULT_MAX_GENERATIONS = 100_000n

export interface PoolOptions {
  generations?: string
  threads?: string
}

export interface PoolLimits {
  readonly maxGenerations: bigint
  readonly threads: number
}

export function addPoolOptions(command: Command): Command {
  return command
    .option(
      '--generations <N>',
      `the most steps to wait for a board to settle (default: ${formatCount(DEFAULT_MAX_GENERATIONS)})`,
    )
    .option('--threads <N>', 'how many soups to run at once (default: one for each core)')
}

export function limitsFrom({ generations, threads }: PoolOptions): PoolLimits {
  return {
    maxGenerations: parseSetting('generation', generations ?? DEFAULT_MAX_GENERATIONS),
    threads: parseThreads(threads),
  }
}

/** Runs a batch of soups under a progress line. With one thread, it is this one. */
export function runSoupsOnThreads<Kind extends JobKind>({
  threads,
  ...batch
}: SoupBatch<Kind> & PoolLimits): Promise<void> {
  const workers = Math.min(threads, batch.count)
  const start = workers > 1 ? startThread : () => ({ jobs: SOUP_JOBS, stop() {} })
  let finished = 0
  return withProgress('Soup', (report) =>
    runSoups<Kind>(
      {
        ...batch,
        onResult(result, index) {
          batch.onResult(result, index)
          report(++finished, batch.count)
        },
      },
      { workers, start },
    ),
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
