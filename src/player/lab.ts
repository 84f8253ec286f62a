// The experiments that need a second engine, so that the board on screen is left alone.
import { proxy } from 'comlink'
import { formedAt } from '../analysis/census/formation.ts'
import type { SettleOptions } from '../analysis/settling/run-until-settled.ts'
import { type SweepRun, sweepSoup } from '../analysis/search/sweep.ts'
import type { Rect } from '../core/rect.ts'
import type { SoupSettings } from '../core/settings.ts'
import type { Player } from './player.ts'
import { firstGeneration, soupTimeline, type Timeline } from './history/timeline.ts'

/** A soup in a sweep that is still active after this long is counted as unsettled. */
export const SWEEP_GENERATIONS = 50_000n

/** Runs each soup until it settles, and hands over the results as they come. */
export function sweep(
  { session }: Player,
  soups: readonly SoupSettings[],
  onRun: (run: SweepRun) => void,
): Promise<void> {
  return session.jobs.run('Sweeping densities', ({ signal, onProgress }) =>
    session.withSideRun(soupTimeline(soups[0]), 0n, async ({ engine }) => {
      const options: SettleOptions = {
        maxGenerations: SWEEP_GENERATIONS,
        signal,
        prove: (world, snapshot) =>
          session.tasks.run((worker) => worker.proveSettled(world, snapshot), signal),
        locate: (world, snapshot, earlier, first) =>
          session.tasks.run((worker) => worker.settledAt(world, snapshot, proxy(earlier), first), signal),
      }
      for (const [index, soup] of soups.entries()) {
        onProgress(index / soups.length)
        onRun(await sweepSoup(engine, soup, options))
      }
    }),
  )
}

/** The generation at which a still life or oscillator, seen at generation `seen`, came to be. */
export function findFormation(
  { session }: Player,
  timeline: Timeline,
  seen: bigint,
  object: { box: Rect; period: number },
): Promise<bigint> {
  const first = firstGeneration(timeline)
  return session.jobs.run('Looking for when it formed', ({ signal }) =>
    session.withSideRun(timeline, seen, (run) => {
      // Each probe of the search replays from the ones before it.
      run.records = true
      return formedAt(object, timeline.origin.world, seen, first, async (generation) => {
        await run.seek(generation, { signal })
        return run.engine.read()
      })
    }),
  )
}
