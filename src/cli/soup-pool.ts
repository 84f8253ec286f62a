// Runs many soups at once, on worker threads, and holds the options that `census` and `sweep` share.
import { once } from 'node:events'
import { availableParallelism } from 'node:os'
import { Worker } from 'node:worker_threads'
import type { Command } from 'commander'
import { InputError, quote } from '../core/errors.ts'
import { formatCount } from '../core/numbers.ts'
import { parseSetting, type SoupSettings } from '../core/settings.ts'
import { withProgress } from './progress.ts'
import { type JobKind, type JobReply, type JobResult, SOUP_JOBS, type SoupJob } from './soup-jobs.ts'

const DEFAULT_MAX_GENERATIONS = 100_000n
const MAX_THREADS = 256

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
  if (threads !== undefined && !(/^[1-9]\d*$/.test(threads) && Number(threads) <= MAX_THREADS)) {
    throw new InputError(
      `The threads value ${quote(threads)} is not valid: it must be from 1 to ${MAX_THREADS}.`,
    )
  }
  return {
    maxGenerations: parseSetting('generation', generations ?? DEFAULT_MAX_GENERATIONS),
    threads: Number(threads ?? availableParallelism()),
  }
}

/** Runs soups 0 to `count − 1` under a progress line. Results arrive in no set order. */
export async function runSoups<Kind extends JobKind>(
  kind: Kind,
  { maxGenerations, threads }: PoolLimits,
  count: number,
  settingsOf: (index: number) => SoupSettings,
  onResult: (result: JobResult<Kind>, index: number) => void,
): Promise<void> {
  const workerCount = Math.min(threads, count)
  const workers = Array.from(
    { length: workerCount > 1 ? workerCount : 0 },
    () => new Worker(new URL('./soup.worker.ts', import.meta.url), { workerData: kind }),
  )
  const runners = workers.length > 0 ? workers.map(runnerOn) : [SOUP_JOBS[kind]]
  let [started, finished] = [0, 0]
  try {
    await withProgress('Soup', (report) =>
      Promise.all(
        runners.map(async (run) => {
          while (started < count) {
            const index = started++
            onResult((await run({ settings: settingsOf(index), maxGenerations })) as JobResult<Kind>, index)
            report(++finished, count)
          }
        }),
      ),
    )
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()))
  }
}

function runnerOn(worker: Worker): (job: SoupJob) => Promise<JobResult<JobKind>> {
  return async (job) => {
    worker.postMessage(job)
    // This also rejects if the thread fails, as it does when it runs out of memory.
    const [reply] = (await once(worker, 'message')) as [JobReply]
    if ('result' in reply) return reply.result
    throw new (reply.isBadInput ? InputError : Error)(reply.failure)
  }
}
