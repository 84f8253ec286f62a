// Settling in the worlds that tiles cannot follow: wide rules, rule tables, strips and a background that alternates. There a board
// has settled only when all of it repeats, so a spaceship that leaves is not recognised.
import { planesFor } from '../../core/bitmap.ts'
import { type Extent, measure, toBitmap } from '../../core/cells.ts'
import { advanceTo, type Engine, type Snapshot } from '../../core/engine.ts'
import { contains } from '../../core/rect.ts'
import type { World } from '../../core/rule.ts'
import { backgroundPeriod } from '../../core/rules/background.ts'
import { withEngine } from '../../engines/catalogue.ts'
import { firstHolding } from '../bisect.ts'

/** The longest period that is looked for, and the most cell updates that are spent on looking. */
const [MAX_PERIOD, MAX_WORK] = [1024n, 2n ** 28n]

const spansTheSame = (a: Extent, b: Extent): boolean =>
  a.population === b.population &&
  (!a.bounds || (contains(a.bounds, b.bounds!) && contains(b.bounds!, a.bounds)))

/** A test of whether an engine's board is the same as a snapshot's. */
function comparedWith({ rule }: World, { cells }: Snapshot): (engine: Engine) => Promise<boolean> {
  const extent = measure(cells)
  const wordsOf = (snapshot: Pick<Snapshot, 'cells'>): Uint32Array =>
    extent.bounds ? toBitmap(snapshot.cells, extent.bounds, planesFor(rule.states)).words : new Uint32Array()
  const words = wordsOf({ cells })
  return async (engine) =>
    spansTheSame(extent, await engine.stats()) &&
    wordsOf(await engine.read()).every((word, i) => word === words[i])
}

/** The period of a board, or null if it does not come back within the limits. */
export async function periodOf(world: World, snapshot: Snapshot): Promise<number | null> {
  const { width = 1n, height = 1n } = world.grid ?? measure(snapshot.cells).bounds ?? {}
  const longest = MAX_WORK / (BigInt(width) * BigInt(height))
  if (longest < 2n) return null
  const stride = BigInt(backgroundPeriod(world.rule))
  const isBack = comparedWith(world, snapshot)
  return withEngine(world, async (engine) => {
    await engine.load(snapshot)
    for (let period = stride; period <= longest && period <= MAX_PERIOD; period += stride) {
      await advanceTo(engine, snapshot.generation + period - stride, snapshot.generation + period)
      if (await isBack(engine)) return Number(period)
    }
    return null
  })
}

/** The first generation from which a run repeats with the period that it has at `settled`. */
export function cycleStart(
  world: World,
  period: number,
  settled: bigint,
  earlier: (notAfter: bigint) => Promise<Snapshot>,
  first: bigint,
): Promise<bigint> {
  return withEngine(world, async (engine) => {
    const runOn = async (from: Snapshot, to: bigint): Promise<void> => {
      await engine.load(from)
      await advanceTo(engine, from.generation, to)
    }
    const repeats = async (board: Snapshot): Promise<boolean> => {
      await runOn(board, board.generation + BigInt(period))
      return comparedWith(world, board)(engine)
    }
    const probe = (middle: bigint, before: Snapshot): Promise<Snapshot> =>
      runOn(before, middle).then(() => engine.read())
    return firstHolding(first, settled, earlier, probe, repeats)
  })
}
