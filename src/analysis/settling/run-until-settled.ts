import { advanceTo, type Engine, type Progress, type Snapshot } from '../../core/engine.ts'
import { minBig } from '../../core/rect.ts'
import type { World } from '../../core/rule.ts'
import { SettlingFilter } from './settling-filter.ts'
import { findSettling, type Settling } from './settling.ts'

export interface SettleOptions extends Progress {
  /** The most steps to take. */
  readonly maxGenerations: bigint
  /** A board that grows beyond this is given up. */
  readonly maxPopulation?: number
  /** Stands in for `findSettling`, as a proxy to a worker does. */
  readonly find?: typeof findSettling
}

export interface SettleResult {
  /** The first settled generation, or null if the board was not seen to settle. */
  readonly settled: Settling | null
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
  const find = options.find ?? (await import('./settling.ts')).findSettling
  const checkpoints = [await engine.read()]
  const earlier = async (notAfter: bigint): Promise<Snapshot> =>
    checkpoints.findLast((checkpoint) => checkpoint.generation <= notAfter) ?? checkpoints[0]
  const first = checkpoints[0].generation
  const last = first + options.maxGenerations
  const filter = new SettlingFilter()

  for (let generation = first, samples = 1; ; samples++) {
    // The interval grows with the run, to about 2% of it.
    const next = minBig(last, generation + SAMPLE_UNIT * (1n + (generation - first) / (48n * SAMPLE_UNIT)))
    await advanceTo(engine, generation, next, options)
    generation = next
    const { population } = await engine.stats()
    if (population > (options.maxPopulation ?? Infinity))
      return { settled: null, snapshot: await engine.read() }
    const due = filter.add(generation, population) || generation === last
    if (!due && samples % 8 !== 0) continue
    const snapshot = await engine.read()
    const settled = due ? await find(world, snapshot, earlier, first) : null
    options.signal?.throwIfAborted()
    if (settled || generation === last) return { settled, snapshot }
    if (checkpoints.push(snapshot) > KEPT_CHECKPOINTS + 1) checkpoints.splice(1, 1)
  }
}
