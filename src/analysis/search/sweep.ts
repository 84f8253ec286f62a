// A density sweep: how much ash soups leave, and how long they take, against their starting density.
import { measure } from '../../core/cells.ts'
import type { Engine } from '../../core/engine.ts'
import { soupOf, type SoupSettings, worldOf } from '../../core/settings.ts'
import { toCsv } from '../../formats/files/csv.ts'
import { runUntilSettled, type SettleOptions } from '../settling/run-until-settled.ts'

export interface SweepRun {
  /** The starting density. */
  readonly density: number
  readonly seed: string
  /** The population where the run stopped, over the area of the board, or on the plane of the soup. */
  readonly finalDensity: number
  /** The first settled generation, or null if the soup had not settled by the limit. */
  readonly settledAt: number | null
}

export interface Estimate {
  readonly mean: number
  /** The standard error of the mean. One value gives none. */
  readonly error: number | null
}

/** The runs that share a starting density. */
export interface SweepPoint {
  readonly density: number
  readonly runs: number
  /** The runs that reached the limit. */
  readonly unsettled: number
  readonly finalDensity: Estimate
  /** The mean is known only if every run settled. */
  readonly settledAt: Estimate | null
  /** The median is known as long as more than half did. */
  readonly medianSettledAt: number | null
}

/** Runs one soup until it settles, on an engine made for `worldOf(settings)`. */
export async function sweepSoup(
  engine: Engine,
  settings: SoupSettings,
  options: SettleOptions,
): Promise<SweepRun> {
  const [world, soup] = [worldOf(settings), soupOf(settings)]
  await engine.load(soup)
  const { settled, snapshot } = await runUntilSettled(engine, world, options)
  const { width, height } = world.grid ?? soup
  return {
    density: settings.density,
    seed: settings.seed,
    finalDensity: Number(measure(snapshot.cells).population) / (width * height),
    settledAt: settled && Number(settled.generation),
  }
}

/** One point for each starting density, in rising order. The order of the runs makes no difference. */
export function summariseSweep(runs: readonly SweepRun[]): SweepPoint[] {
  const byDensity = new Map<number, SweepRun[]>()
  for (const run of runs) {
    if (!byDensity.get(run.density)?.push(run)) byDensity.set(run.density, [run])
  }
  const points = [...byDensity].map(([density, alike]) => {
    const times = alike.flatMap(({ settledAt }) => settledAt ?? [])
    return {
      density,
      runs: alike.length,
      unsettled: alike.length - times.length,
      finalDensity: estimate(alike.map(({ finalDensity }) => finalDensity)),
      settledAt: times.length === alike.length ? estimate(times) : null,
      medianSettledAt: median(times, alike.length),
    }
  })
  return points.sort((a, b) => a.density - b.density)
}

/** The median of `count` values, of which only the lowest are `known`. */
function median(known: number[], count: number): number | null {
  const sorted = known.toSorted((a, b) => a - b)
  return count >> 1 < sorted.length ? (sorted[(count - 1) >> 1] + sorted[count >> 1]) / 2 : null
}

function estimate(values: number[]): Estimate {
  // Sorted, so that rounding does not depend on which run finished first.
  const sorted = values.toSorted((a, b) => a - b)
  const count = sorted.length
  const mean = sorted.reduce((sum, value) => sum + value, 0) / count
  const squares = sorted.reduce((sum, value) => sum + (value - mean) ** 2, 0)
  return { mean, error: count > 1 ? Math.sqrt(squares / (count - 1) / count) : null }
}

/** A row for each point, which also says what was run. A value that is not known is left empty. */
export function sweepCsv(points: readonly SweepPoint[], world: SoupSettings, seeds: string): string {
  const rows = points.map(({ density, runs, unsettled, finalDensity, settledAt, medianSettledAt }) => ({
    density,
    runs,
    unsettled,
    final_density: finalDensity.mean,
    final_density_error: finalDensity.error,
    settled_at: settledAt?.mean,
    settled_at_error: settledAt?.error,
    settled_at_median: medianSettledAt,
    rule: world.rule.name,
    size: `${world.width}x${world.height}`,
    edges: world.edges,
    seeds,
  }))
  return toCsv([Object.keys(rows[0]), ...rows.map(Object.values)])
}
