import { proxy } from 'comlink'
import { runUntilSettled, type SettleOptions } from '../../analysis/settling/run-until-settled.ts'
import type { Settled } from '../../analysis/settling/settling.ts'
import type { Progress } from '../../core/engine.ts'
import { lastEditAt, lastInfluence, type Timeline, twinAt } from '../../core/timeline.ts'
import type { Runs } from '../run/runs.ts'
import type { Tasks } from '../workers/tasks.ts'

/** The two halves of a proof of settling, in workers. */
export function proofsIn(
  tasks: Tasks,
  signal?: AbortSignal,
): Required<Pick<SettleOptions, 'prove' | 'locate'>> {
  return {
    prove: (world, snapshot) => tasks.run((worker) => worker.proveSettled(world, snapshot), signal),
    locate: (world, snapshot, earlier, first) =>
      tasks.run((worker) => worker.settledAt(world, snapshot, proxy(earlier), first), signal),
  }
}

/** Runs a timeline on from its last edit, on a second run, and logs where it settles if it does. */
export function findSettling(
  { runs, tasks }: { runs: Runs; tasks: Tasks },
  timeline: Timeline,
  maxGenerations: bigint,
  { signal, onProgress }: Progress,
): Promise<void> {
  const start = { timeline, generation: lastEditAt(timeline) }
  const { prove, locate } = proofsIn(tasks, signal)
  let proof: Settled | null = null
  return runs.lend(start, async (run) => {
    await run.seek(start.generation, { signal })
    await run.engine.write({ kind: 'twin' })
    const { settled } = await runUntilSettled(run.engine, timeline.origin.world, {
      maxGenerations,
      signal,
      onProgress,
      prove: async (world, snapshot) => (proof = await prove(world, snapshot)),
      locate: (world, snapshot, earlier, first) =>
        locate(
          world,
          snapshot,
          async (notAfter) => {
            // These shorten the journey of the run on screen.
            const board = await earlier(notAfter)
            const applied = timeline.edits.length
            if (!twinAt(start))
              runs.checkpoints.add({ ...board, applied, after: lastInfluence(timeline) }, timeline)
            return board
          },
          first,
        ),
    })
    if (settled && proof) runs.log.addSettling(timeline, proof, settled.generation)
  })
}
