// Exact figures for a run, at a steady interval.
import { type Cells, measure } from '../core/cells.ts'
import { either } from '../core/compare.ts'
import { advanceTo, type Progress, type Stats } from '../core/engine.ts'
import { CapacityError } from '../core/errors.ts'
import { formatCount } from '../core/numbers.ts'
import { minBig } from '../core/rect.ts'
import { firstGeneration, type Timeline } from '../core/timeline.ts'
import type { TwinEngine } from '../engines/twin/twin-engine.ts'

const MAX_ROWS = 1_000_000n

export interface SeriesRow {
  readonly generation: bigint
  readonly population: bigint
  /** The cells that became occupied, and empty, in the step into this generation. In the first row both are 0. */
  readonly births: bigint
  readonly deaths: bigint
  /** With a twin, the cells in which the two differ. */
  readonly differing?: bigint
}

export function checkSeries(generations: bigint, every: bigint): void {
  const rows = generations / every + 1n
  if (rows <= MAX_ROWS + 1n) return
  throw new CapacityError(
    `A series of ${formatCount(rows)} rows is too long: the limit is ${formatCount(MAX_ROWS)} after the first. Use a longer interval.`,
  )
}

/** Replays a timeline on an engine as far as generation `to`, with a row `every` so many generations from the first. */
export async function recordSeries(
  engine: TwinEngine,
  timeline: Timeline,
  { to, every, ...progress }: Progress & { readonly to: bigint; readonly every: bigint },
): Promise<SeriesRow[]> {
  const { origin, edits } = timeline
  const first = firstGeneration(timeline)
  checkSeries(to - first, every)
  let [generation, applied] = [first, 0]
  const reach = async (target: bigint): Promise<void> => {
    do {
      const stop = minBig(target, edits.at(applied)?.generation ?? target)
      await advanceTo(engine, generation, stop, progress)
      for (generation = stop; edits.at(applied)?.generation === stop; applied++)
        await engine.write(edits[applied].edit)
    } while (generation < target)
  }
  await engine.load(origin.start)
  await reach(first)

  const rows: SeriesRow[] = []
  let before: Cells | undefined
  for (let at = first; at <= to; at += every) {
    if (generation < at - 1n) {
      await reach(at - 1n)
      before = (await engine.read()).cells
    }
    await reach(at)
    const { cells } = await engine.read()
    const { differing }: Partial<Stats> = applied > 0 ? await engine.stats() : {}
    const [population, earlier, both] = [cells, before ?? cells, either(cells, before ?? cells)].map(
      (each) => measure(each).population,
    )
    rows.push({
      generation: at,
      population,
      births: both - earlier,
      deaths: both - population,
      ...(differing !== undefined && { differing }),
    })
    before = cells
  }
  await reach(to)
  return rows
}

/** Several runs side by side. Each column of a later run ends in that run's number, and is empty where it has no row. */
export function seriesCsv(runs: readonly (readonly SeriesRow[])[]): string {
  const columns = runs.flatMap((rows, run) => {
    const byGeneration = new Map(rows.map((row) => [row.generation, row]))
    const twinned = rows.some(({ differing }) => differing !== undefined) ? (['differing'] as const) : []
    return (['population', 'births', 'deaths', ...twinned] as const).map((name) => ({
      title: run === 0 ? name : `${name}_${run + 1}`,
      at: (generation: bigint) => byGeneration.get(generation)?.[name],
    }))
  })
  const generations = [...new Set(runs.flat().map(({ generation }) => generation))].sort((a, b) =>
    Number(a - b),
  )
  const lines = generations.map((generation) =>
    [generation, ...columns.map(({ at }) => at(generation))].join(),
  )
  return `${[['generation', ...columns.map(({ title }) => title)].join(), ...lines].join('\n')}\n`
}
