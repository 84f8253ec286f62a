import { advanceTo, type Engine, type Progress, type Snapshot } from '../../core/engine.ts'
import { minBig } from '../../core/rect.ts'
import type { World } from '../../core/rule.ts'
import { SettleScreen } from './settle-screen.ts'
import type { proveSettled, settledAt } from './settling.ts'

export interface SettleOptions extends Progress {
  /** The most steps to take. */
  readonly maxGenerations: bigint
  /** A board that grows beyond this is given up. */
  readonly maxPopulation?: number
  /** Stand-ins for `proveSettled` and `settledAt`, such as proxies to a worker. */
  readonly prove?: typeof proveSettled
  readonly locate?: typeof settledAt
}

export interface SettleResult {
  /** The first settled generation, or null if the board was not seen to settle. */
  readonly settled: { readonly generation: bigint; readonly period: number } | null
  /** The board where the engine stopped, which is somewhat after it settled. */
  readonly snapshot: Snapshot
}

/** Samples are a multiple of this apart, so that the common periods all show one population. */
const SAMPLE_UNIT = 24n
/** Besides the start, only the latest checkpoints are kept, because a board settles shortly before that is noticed. */
const KEPT_CHECKPOINTS = 6

/** Runs an engine on from where it stands until its board has settled. The result does not depend on the engine. */
export async function runUntilSettled(
  engine: Engine,
  world: World,
  options: SettleOptions,
): Promise<SettleResult> {
  const prove = options.prove ?? (await import('./settling.ts')).proveSettled
  const locate = options.locate ?? (await import('./settling.ts')).settledAt
  const checkpoints = [await engine.read()]
  const first = checkpoints[0].generation
  const last = first + options.maxGenerations
  const screen = new SettleScreen()

  for (let generation = first, samples = 1; ; samples++) {
    // The interval grows with the run, to about 2% of it.
    const next = minBig(last, generation + SAMPLE_UNIT * (1n + (generation - first) / (48n * SAMPLE_UNIT)))
    await advanceTo(engine, generation, next, options)
    generation = next
    const { population } = await engine.stats()
    if (population > (options.maxPopulation ?? Infinity))
      return { settled: null, snapshot: await engine.read() }
    const due = screen.add(generation, population) || generation === last
    if (!due && samples % 8 !== 0) continue
    const snapshot = await engine.read()
    const proof = due ? await prove(world, snapshot) : null
    options.signal?.throwIfAborted()
    if (proof) {
      const earlier = async (notAfter: bigint): Promise<Snapshot> =>
        checkpoints.findLast((checkpoint) => checkpoint.generation <= notAfter) ?? checkpoints[0]
      return {
        settled: { generation: await locate(world, snapshot, earlier, first), period: proof.period },
        snapshot,
      }
    }
    if (generation === last) return { settled: null, snapshot }
    if (checkpoints.push(snapshot) > KEPT_CHECKPOINTS + 1) checkpoints.splice(1, 1)
  }
}
