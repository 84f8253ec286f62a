// The work that is handed to whichever thread is free.
import { type SoupSettings, worldOf } from '../../core/settings.ts'
import { withEngine } from '../../engines/catalogue.ts'
import { searchBatch } from './batch.ts'
import type { SoupJobs } from './soup-pool.ts'
import { sweepSoup } from './sweep.ts'

export const SOUP_JOBS: SoupJobs = {
  searchBatch,
  sweep: (settings: SoupSettings, maxGenerations: bigint) =>
    withEngine(worldOf(settings), (engine) => sweepSoup(engine, settings, { maxGenerations })),
}
