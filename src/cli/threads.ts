import { availableParallelism } from 'node:os'
import { Worker } from 'node:worker_threads'
import { InputError, quote } from '../core/errors.ts'
import type { Threads } from '../engines/cpu/thread-pool.ts'

const MAX_THREADS = 256
/** With less than this each, threads spend more of a generation on meeting than they save. */
const MIN_CELLS_A_THREAD = 2 ** 21

/** The `--threads` option. The default is one for each core that the process may use. */
export function parseThreads(text: string | undefined): number {
  if (text === undefined) return availableParallelism()
  if (/^[1-9]\d*$/.test(text) && Number(text) <= MAX_THREADS) return Number(text)
  throw new InputError(`The threads value ${quote(text)} is not valid: it must be from 1 to ${MAX_THREADS}.`)
}

/** Up to `most` of Node's threads, for the CPU engine to split a large board over. */
export function boardThreads(most: number): Threads {
  return {
    countFor: ({ width, height }) => Math.min(most, Math.ceil((width * height) / MIN_CELLS_A_THREAD)),
    start(assignment) {
      const thread = new Worker(new URL('./board.worker.ts', import.meta.url), { workerData: assignment })
      // A helper that cannot start takes no job, so the others simply do its share.
      thread.on('error', () => {}).unref()
      return () => void thread.terminate()
    },
  }
}
