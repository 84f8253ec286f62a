import type { SoupJobs, SoupWorker } from '../analysis/search/soup-pool.ts'
import { Connection } from './connection.ts'

/** Workers for a search, on all cores but one. */
export function soupWorkers(lifetime: AbortSignal): { workers: number; start: () => SoupWorker } {
  const start = (): SoupWorker => {
    const worker = new Connection<SoupJobs>(
      new Worker(new URL('./soup.worker.ts', import.meta.url), { type: 'module' }),
      lifetime,
    )
    return {
      jobs: {
        searchBatch: (batch) => worker.call((remote) => remote.searchBatch(batch)),
        sweep: (...job) => worker.call((remote) => remote.sweep(...job)),
      },
      stop: () => worker.abort(new DOMException('The search was stopped.', 'AbortError')),
    }
  }
  return { workers: Math.max(1, navigator.hardwareConcurrency - 1), start }
}
