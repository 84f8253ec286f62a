import { runUntilSettled } from '../analysis/settling/run-until-settled.ts'
import { type Earlier, findSettling } from '../analysis/settling/settling.ts'
import type { Progress } from '../core/engine.ts'
import { InputError } from '../core/errors.ts'
import { lastEditAt, sparksAt, type Timeline } from '../document/timeline.ts'
import { checkpointOn } from '../engines/replay.ts'
import { Runs } from './runs.ts'

/** `findSettling`, or a proxy to it in a worker, which `stop` cancels. */
export type SettlingFinder = (stop?: AbortSignal) => typeof findSettling

/** Runs a timeline on from its last edit, on a second run, and notes where it settles if it does. */
export async function settleTimeline(
  runs: Runs,
  finder: SettlingFinder,
  timeline: Timeline,
  maxGenerations: bigint,
  progress: Progress,
): Promise<void> {
  if (sparksAt(timeline)) throw new InputError('A soup never settles while sparks fall on it.')
  const start = { ...timeline, twin: undefined, generation: lastEditAt(timeline) }
  // The boards that the search goes back to shorten the main run's way to the end.
  const keeping =
    (earlier: Earlier): Earlier =>
    async (notAfter) => {
      const board = await earlier(notAfter)
      runs.checkpoints.add(checkpointOn(timeline, board, timeline.edits.length), timeline)
      return board
    }
  return runs.lend(start, async (run) => {
    await run.seek(start.generation, { signal: progress.signal })
    const { settled } = await runUntilSettled(run.engine, timeline.origin.world, {
      ...progress,
      maxGenerations,
      find: (world, snapshot, earlier, first) =>
        finder(progress.signal)(world, snapshot, keeping(earlier), first),
    })
    if (settled) runs.statistics.addSettling(timeline, settled)
  })
}
