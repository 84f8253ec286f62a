// Exact figures for a run, at a steady interval.
import { type Cells, measure } from '../core/cells.ts'
import { either } from '../core/compare.ts'
import type { Progress, Stats } from '../core/engine.ts'
import { CapacityError } from '../core/errors.ts'
import { formatCount } from '../core/numbers.ts'
import { minBig } from '../core/rect.ts'
import type { Description } from '../document/document.ts'
import { firstGeneration, type Timeline } from '../document/timeline.ts'
import { Replay } from '../engines/replay.ts'
import { toCsv } from '../formats/files/csv.ts'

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

export interface SeriesPlan extends Progress {
  readonly to: bigint
  readonly every: bigint
  /** Up to this many generations are all counted, and the highest of each quantity gets a row too. */
  readonly peakWithin?: bigint
}

/** Replays a timeline, with a row `every` so many generations from the first, and one for the last. */
export async function recordSeries(
  replay: Replay,
  { to, every, peakWithin = 0n, ...progress }: SeriesPlan,
): Promise<SeriesRow[]> {
  const { engine, timeline } = replay
  const first = firstGeneration(timeline)
  checkSeries(to - first, every)
  const [reach, restart] = [(target: bigint) => replay.runTo(target, progress), () => replay.load(timeline)]
  const wanted = new Set([to])
  for (let at = first; at < to; at += every) wanted.add(at)
  if (peakWithin > 0n && every > 1n) {
    await restart()
    const peaks = new Map<string, Stats>()
    for (let at = first; at <= minBig(to, first + peakWithin); at++) {
      await reach(at)
      const stats = await engine.stats()
      for (const name of ['population', 'differing'] as const)
        if ((stats[name] ?? 0n) > (peaks.get(name)?.[name] ?? 0n)) peaks.set(name, stats)
    }
    for (const peak of peaks.values()) wanted.add(peak.generation)
  }

  await restart()
  const rows: SeriesRow[] = []
  let before: Cells | undefined
  for (const at of [...wanted].sort((a, b) => Number(a - b))) {
    if (replay.generation < at - 1n) {
      await reach(at - 1n)
      before = (await engine.read()).cells
    }
    await reach(at)
    const { cells } = await engine.read()
    const { differing }: Partial<Stats> = timeline.twin ? await engine.stats() : {}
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
  return rows
}

/** What tells a run from the others in a table or a figure. */
export function labelsOf({
  origin: { world, soup },
  name,
}: Timeline & Description): Record<'rule' | 'size' | 'density' | 'seed', string> {
  const size = world.grid ?? soup
  return {
    rule: world.rule.name,
    size: size ? `${size.width}x${size.height}` : 'unbounded',
    density: String(soup?.density ?? ''),
    seed: soup?.seed ?? name ?? '',
  }
}

/** Several runs side by side, each with its `labels` if there are any. A later run's columns end in its number. */
export function seriesCsv(
  runs: readonly (readonly SeriesRow[])[],
  labels: readonly Record<string, string>[] = [],
): string {
  const titled = (name: string, run: number): string => (run === 0 ? name : `${name}_${run + 1}`)
  const columns = runs.flatMap((rows, run) => {
    const byGeneration = new Map(rows.map((row) => [row.generation, row]))
    const twinned = rows.some(({ differing }) => differing !== undefined) ? (['differing'] as const) : []
    return [
      ...(['population', 'births', 'deaths', ...twinned] as const).map((name) => ({
        title: titled(name, run),
        at: (generation: bigint) => byGeneration.get(generation)?.[name],
      })),
      ...Object.entries(labels[run] ?? {}).map(([name, label]) => ({
        title: titled(name, run),
        at: (generation: bigint) => byGeneration.get(generation) && label,
      })),
    ]
  })
  const generations = [...new Set(runs.flat().map(({ generation }) => generation))].sort((a, b) =>
    Number(a - b),
  )
  return toCsv([
    ['generation', ...columns.map(({ title }) => title)],
    ...generations.map((generation) => [generation, ...columns.map(({ at }) => at(generation))]),
  ])
}
