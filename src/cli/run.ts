import type { Command } from 'commander'
import { isSoup, type Stats } from '../core/engine.ts'
import { formatCount } from '../core/numbers.ts'
import { spellWorld } from '../core/rule.ts'
import { parseSetting } from '../core/settings.ts'
import { type Timeline, withTwin } from '../core/timeline.ts'
import { buildTwinEngine, parseHeadlessKind } from '../engines/catalogue.ts'
import type { TwinEngine } from '../engines/twin/twin-engine.ts'
import { addBoardOptions, type BoardOptions } from './board-options.ts'
import { prepareCsv, prepareOutput } from './files.ts'
import { openBoard, type OpenedBoard, warningsOf } from './open-board.ts'
import { addPictureOptions, type PictureOptions, pictureSettings } from './picture-options.ts'
import { advanceWithProgress, withProgress } from './progress.ts'
import { print, toJson } from './terminal.ts'
import { boardThreads, parseThreads } from './threads.ts'

interface RunOptions extends BoardOptions, PictureOptions {
  generations?: string
  engine?: string
  threads?: string
  out?: string
  flip?: string
  json?: boolean
}

const EXAMPLES = `
Examples:
  simmer run --seed tuesday --density 37.5% --generations 1000
  simmer run acorn.rle --generations 5206 --out ash.rle --json
  simmer run --generations 2000 --flip 0,0 --series twins.csv --every 10
  simmer run --size 128x128 --generations 200 --out soup.gif --scale 4`

export function addRunCommand(program: Command): void {
  const command = program
    .command('run')
    .description('Run a pattern or a random soup, and print or save the result.')
    .argument('[FILE]', 'a pattern file or a PNG saved by Simmer; - for standard input; none for a soup')
  addBoardOptions(command)
    .option('--generations <N>', 'how many steps to run (default: 0)')
    .option('--engine <E>', 'cpu, hashlife or reference (default: the best for the job)')
    .option('--threads <N>', 'how many threads may share a large board (default: one for each core)')
    .option('--out <FILE>', 'save as .rle, .cells or .mc (each also with .gz), .png or .gif')
    .option('--series <FILE>', 'save the population, births and deaths as .csv')
    .option(
      '--flip <X,Y>',
      'also run a twin in which this cell starts flipped, and count the cells that differ',
    )
    .option('--json', 'print the result as JSON')
  addPictureOptions(command).addHelpText('after', EXAMPLES).action(run)
}

async function run(file: string | undefined, options: RunOptions): Promise<void> {
  const steps = parseSetting('generation', options.generations ?? 0)
  const kind = parseHeadlessKind(options.engine)
  const threads = boardThreads(parseThreads(options.threads))
  // The code that writes files would take longer to load than a short run takes.
  const record =
    options.out === undefined
      ? null
      : (await import('./recorders.ts')).recorderFor(options.out, options, steps)
  if (!record) pictureSettings(options, '', steps)
  const save = options.out === undefined ? null : await prepareOutput(options.out)
  const saveSeries = await prepareSeries(options, steps)
  const flip = options.flip === undefined ? undefined : parseSetting('flip', options.flip)
  const board = await openBoard(file, options)
  const from = isSoup(board.start) ? 0n : board.start.generation
  const to = from + steps

  const engine = await buildTwinEngine(board.world, kind, { threads })
  try {
    // A picture has its own way through the run, so a series or a twin makes a pass before it.
    let stats: Stats | undefined
    if (saveSeries) await saveSeries(engine, withTwin({ origin: board, edits: [] }, flip), from, to)
    else if (flip || !record) {
      await engine.load(board.start)
      await engine.write({ kind: 'twin', cell: flip })
      await advanceWithProgress(engine, from, to)
    }
    if (saveSeries || flip) stats = await engine.stats()
    if (record && save) {
      await engine.load(board.start)
      await save(await record({ ...board, engine, from, to }))
    }
    print((options.json ? asJson : asText)(stats ?? (await engine.stats()), board))
  } finally {
    engine.dispose()
  }
}

/** Checks the options of a series now, and returns the function that runs and saves it, if one is asked for. */
async function prepareSeries(
  { series: path, every: interval }: RunOptions,
  steps: bigint,
): Promise<((engine: TwinEngine, timeline: Timeline, from: bigint, to: bigint) => Promise<void>) | null> {
  if (path === undefined) return null
  const every = parseSetting('every', interval ?? 1)
  const { checkSeries, recordSeries, seriesCsv } = await import('../analysis/series.ts')
  checkSeries(steps, every)
  const save = await prepareCsv('series', path)
  return (engine, timeline, from, to) =>
    withProgress('Generation', async (report) => {
      const onProgress = (generation: bigint): void => report(generation - from, steps)
      await save(seriesCsv([await recordSeries(engine, timeline, { to, every, onProgress })]))
    })
}

function asJson({ generation, population, bounds, differing }: Stats, board: OpenedBoard): string {
  return toJson({
    generation,
    population,
    rule: board.world.rule.name,
    bounds,
    differing,
    ...warningsOf(board),
  })
}

function asText({ generation, population, bounds, differing }: Stats, { world }: OpenedBoard): string {
  const size = bounds && `${formatCount(bounds.width)}×${formatCount(bounds.height)}`
  return [
    `Generation  ${formatCount(generation)}`,
    `Population  ${formatCount(population)}`,
    ...(differing === undefined ? [] : [`Differing   ${formatCount(differing)}`]),
    `Rule        ${spellWorld(world)}`,
    `Bounds      ${bounds ? `${size} from (${bounds.x}, ${bounds.y})` : 'none'}`,
  ].join('\n')
}
