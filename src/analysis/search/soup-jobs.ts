// The work that is done for one soup, on whichever thread is free.
import { checkCensusSize, takeCensus } from '../census/census.ts'
import type { CensusReport } from '../census/report.ts'
import { runUntilSettled, type SettleOptions, type SettleResult } from '../settling/run-until-settled.ts'
import { type SweepRun, sweepSoup } from './sweep.ts'
import type { Start } from '../../core/engine.ts'
import type { World } from '../../core/rule.ts'
import { soupOf, type SoupSettings, worldOf } from '../../core/settings.ts'
import { withEngine } from '../../engines/catalogue.ts'

interface SoupJob {
  readonly settings: SoupSettings
  readonly maxGenerations: bigint
}

interface SoupCensus {
  readonly report: CensusReport
  readonly settled: boolean
}

export function settle(world: World, start: Start, options: SettleOptions): Promise<SettleResult> {
  return withEngine(world, async (engine) => {
    await engine.load(start)
    checkCensusSize(world, (await engine.read()).cells)
    return runUntilSettled(engine, world, options)
  })
}

export const SOUP_JOBS = {
  async census({ settings, maxGenerations }: SoupJob): Promise<SoupCensus> {
    const world = worldOf(settings)
    // Only the ash matters here, so the search for the exact generation is left out.
    const { settled, snapshot } = await settle(world, soupOf(settings), {
      maxGenerations,
      locate: async (_, { generation }) => generation,
    })
    return { report: takeCensus(world, snapshot), settled: settled !== null }
  },

  sweep({ settings, maxGenerations }: SoupJob): Promise<SweepRun> {
    return withEngine(worldOf(settings), (engine) => sweepSoup(engine, settings, { maxGenerations }))
  },
}

export type SoupJobs = typeof SOUP_JOBS
export type JobKind = keyof SoupJobs
export type JobResult<Kind extends JobKind> = Awaited<ReturnType<SoupJobs[Kind]>>
