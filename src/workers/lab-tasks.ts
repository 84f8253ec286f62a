// The lab's work for the task worker, which loads this when it is first needed.
import { checkSeries, labelsOf, recordSeries, seriesCsv, type SeriesRow } from '../analysis/series.ts'
import type { Cells } from '../core/cells.ts'
import { advanceTo, type Snapshot } from '../core/engine.ts'
import type { Rule } from '../core/rule.ts'
import { firstGeneration, type Moment } from '../document/timeline.ts'
import { withEngine } from '../engines/catalogue.ts'
import { withReplay } from '../engines/replay.ts'
import type { MachineSpec } from '../machines/build.ts'
import type { Machine } from '../machines/machine.ts'

export { faultIn } from '../analysis/aim/goal.ts'
export { pickCells } from '../analysis/census/pick.ts'
export { forecast } from '../analysis/forecast/forecast.ts'
export { findPeak } from '../analysis/identity/walk.ts'
export { findSensitiveCell } from '../analysis/sensitive-cell.ts'
export { identifyPattern } from '../api/identify.ts'

export async function buildMachine(spec: MachineSpec): Promise<Machine> {
  return (await import('../machines/build.ts')).buildMachine(spec)
}

const PROGRESS_MS = 100

/** The series of each run, up to its moment. */
export async function seriesOf(
  ends: readonly Moment[],
  every: bigint,
  onProgress: (share: number) => void,
  peakWithin = 0n,
): Promise<SeriesRow[][]> {
  for (const end of ends) checkSeries(end.generation - firstGeneration(end), every)
  const runs: SeriesRow[][] = []
  let toldMs = 0
  for (const end of ends) {
    const [first, to] = [firstGeneration(end), end.generation]
    const tell = (generation: bigint): void => {
      if (performance.now() - toldMs < PROGRESS_MS) return
      toldMs = performance.now()
      onProgress((runs.length + Number(generation - first) / Number(to - first)) / ends.length)
    }
    runs.push(
      await withReplay(end, (replay) => recordSeries(replay, { to, every, peakWithin, onProgress: tell })),
    )
  }
  return runs
}

export async function seriesAsCsv(...args: Parameters<typeof seriesOf>): Promise<string> {
  return seriesCsv(await seriesOf(...args), args[0].map(labelsOf))
}

/** Some cells one generation on, alone on the plane. */
export function stepCells(rule: Rule, start: Snapshot): Promise<Cells> {
  return withEngine({ rule, grid: null }, async (engine) => {
    await engine.load(start)
    await advanceTo(engine, start.generation, start.generation + 1n)
    return (await engine.read()).cells
  })
}
