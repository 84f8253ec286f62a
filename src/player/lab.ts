// The experiments that need a second run, so that the board on screen is left alone.
import { proxy } from 'comlink'
import { formedAt } from '../analysis/census/formation.ts'
import { type SweepRun, sweepSoup } from '../analysis/search/sweep.ts'
import type { SettleOptions } from '../analysis/settling/run-until-settled.ts'
import { NO_CELLS } from '../core/cells.ts'
import { withoutHistory } from '../core/pattern.ts'
import type { Rect } from '../core/rect.ts'
import type { SoupSettings } from '../core/settings.ts'
import { firstGeneration, type Moment, soupTimeline } from '../core/timeline.ts'
import type { Parts } from './parts.ts'

export function sweep(
  { jobs, runs, tasks }: Parts,
  soups: readonly SoupSettings[],
  maxGenerations: bigint,
  onRun: (run: SweepRun) => void,
): Promise<void> {
  return jobs.run('Sweeping densities', ({ signal, onProgress }) =>
    runs.lend({ timeline: soupTimeline(soups[0]), generation: 0n }, async ({ engine }) => {
      const options: SettleOptions = {
        maxGenerations,
        signal,
        prove: (world, snapshot) => tasks.run((worker) => worker.proveSettled(world, snapshot), signal),
        locate: (world, snapshot, earlier, first) =>
          tasks.run((worker) => worker.settledAt(world, snapshot, proxy(earlier), first), signal),
      }
      for (const [index, soup] of soups.entries()) {
        onProgress(index / soups.length)
        onRun(await sweepSoup(engine, soup, options))
      }
    }),
  )
}

export function findFormation(
  { jobs, runs }: Parts,
  seen: Moment,
  object: { box: Rect; period: number },
): Promise<bigint> {
  const { timeline } = seen
  return jobs.run('Looking for when it formed', ({ signal }) =>
    runs.lend(seen, (run) => {
      // Each probe of the search replays from the ones before it.
      run.leavesCheckpoints = true
      return formedAt(
        object,
        withoutHistory({ ...timeline.origin.world, cells: NO_CELLS, generation: 0n }),
        seen.generation,
        firstGeneration(timeline),
        async (generation) => {
          await run.seek(generation, { signal })
          return withoutHistory(await run.read())
        },
      )
    }),
  )
}
