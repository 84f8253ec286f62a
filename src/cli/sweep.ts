import type { Command } from 'commander'
import {
  type Estimate,
  summariseSweep,
  sweepCsv,
  type SweepPoint,
  type SweepRun,
} from '../analysis/search/sweep.ts'
import { inLanes } from '../analysis/search/soup-pool.ts'
import { InputError } from '../core/errors.ts'
import { formatCount } from '../core/numbers.ts'
import type { SoupSettings } from '../core/settings.ts'
import { addBoardOptions, type BoardOptions, settingsFrom } from './board-options.ts'
import { prepareCsv } from './files.ts'
import { withProgress } from './progress.ts'
import { parseDensities, parseSeeds } from './ranges.ts'
import { addPoolOptions, limitsFrom, type PoolOptions, threadPool } from './soup-threads.ts'
import { table } from './table.ts'
import { print, toJson } from './terminal.ts'

interface SweepOptions extends BoardOptions, PoolOptions {
  densities?: string
  seeds?: string
  out?: string
  json?: boolean
}

const DEFAULT_DENSITIES = '0.05:0.95:0.05'
const DEFAULT_SEEDS = '1..3'
/** Every run's result is kept until the end. */
const MAX_SOUPS = 1_000_000

const EXAMPLES = `
Examples:
  simmer sweep --size 256x256 --seeds 1..10
  simmer sweep --rule HighLife --densities 10%:90%:10% --out highlife.csv`

export function addSweepCommand(program: Command): void {
  const command = program
    .command('sweep')
    .description('Measure final density and settling time against starting density.')
  addBoardOptions(command, ['size', 'rule', 'rules', 'edges', 'patch', 'symmetry'])
    .option('--densities <FROM:TO:STEP>', `the starting densities (default: ${DEFAULT_DENSITIES})`)
    .option('--seeds <A..B>', `the seeds to run at each density (default: ${DEFAULT_SEEDS})`)
  addPoolOptions(command)
    .option('--out <FILE.csv>', 'save a row for each density')
    .option('--json', 'print the result as JSON, with every run')
    .addHelpText('after', EXAMPLES)
    .action(sweep)
}

async function sweep(options: SweepOptions): Promise<void> {
  const densities = parseDensities(options.densities ?? DEFAULT_DENSITIES)
  const seeds = parseSeeds(options.seeds ?? DEFAULT_SEEDS)
  const [settings, limits] = [await settingsFrom(options), limitsFrom(options)]
  const count = densities.length * seeds.count
  if (count > MAX_SOUPS) {
    throw new InputError(
      `A sweep of ${formatCount(count)} soups is too large: the limit is ${formatCount(MAX_SOUPS)}.`,
    )
  }
  const save = options.out === undefined ? null : await prepareCsv('sweep', options.out)

  const settingsOf = (index: number): SoupSettings => ({
    ...settings,
    density: densities[Math.floor(index / seeds.count)],
    seed: String(seeds.first + (index % seeds.count)),
  })
  const runs: SweepRun[] = []
  let [begun, finished] = [0, 0]
  await withProgress('Soup', (report) =>
    inLanes(threadPool(Math.min(limits.threads, count)), async (run) => {
      while (begun < count) {
        const index = begun++
        runs[index] = await run((jobs) => jobs.sweep(settingsOf(index), limits.maxGenerations))
        report(++finished, count)
      }
    }),
  )
  const points = summariseSweep(runs)
  await save?.(sweepCsv(points, settings, options.seeds ?? DEFAULT_SEEDS))
  print(options.json ? toJson({ points, runs }) : asText(points))
}

function asText(points: SweepPoint[]): string {
  const show = (estimate: Estimate | null, format: (value: number) => string): string =>
    estimate ? format(estimate.mean) + (estimate.error === null ? '' : ` ± ${format(estimate.error)}`) : '-'
  const rows = points.map(({ density, runs, unsettled, finalDensity, settledAt, medianSettledAt }) => [
    `${Number((density * 100).toPrecision(12))}%`,
    show(finalDensity, (value) => value.toFixed(4)),
    show(settledAt, (value) => formatCount(Math.round(value))),
    medianSettledAt === null ? '-' : formatCount(medianSettledAt),
    formatCount(runs),
    formatCount(unsettled),
  ])
  return table([['Start', 'Final density', 'Settled at', 'Median', 'Runs', 'Unsettled'], ...rows], 6)
}
