import type { Command } from 'commander'
import type { Stats } from '../core/engine.ts'
import { formatCount } from '../core/numbers.ts'
import { spellWorld } from '../core/rule.ts'
import { parseSetting } from '../core/settings.ts'
import { apply } from '../document/commands.ts'
import { type Document, startingFrom } from '../document/document.ts'
import { sparksAt } from '../document/timeline.ts'
import { parseHeadlessKind } from '../engines/catalogue.ts'
import { Replay } from '../engines/replay.ts'
import { openHeadless } from '../session/headless.ts'
import { addBoardOptions, type BoardOptions } from './board-options.ts'
import { prepareCsv, prepareOutput } from './files.ts'
import { openBoard, startOf } from './open-board.ts'
import { addPictureOptions, type PictureOptions, pictureSettings } from './picture-options.ts'
import { withProgress } from './progress.ts'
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
    .option(
      '--sparks <N>',
      'small seeds that fall on a soup each generation, for each 2^20 cells (default: 0)',
    )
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
  const document = await openBoard(file, options)
  const [from, to] = [document.generation, document.generation + steps]
  const twinned = apply(startingAt(document), { type: 'twin', cell: flip }, '')
  const lifetime = new AbortController()
  try {
    const session = await openHeadless(twinned, kind, {
      lifetime: lifetime.signal,
      engines: () => ({ threads }),
    })
    // A picture has its own way through the run, so a series or a twin makes a pass before it.
    if (saveSeries) await session.query((replay) => saveSeries(replay, from, to))
    else if (flip || !record)
      await withProgress('Generation', (report) =>
        session.dispatch(
          { type: 'seek', generation: to },
          { onProgress: (generation) => report(generation - from, steps) },
        ),
      )
    const stats = await session.query(async ({ engine }) => {
      const twinStats = flip && (await engine.stats())
      if (record && save) {
        if (flip || saveSeries) await engine.load(startOf(document))
        await save(await record({ document, engine, from, to }))
      }
      return twinStats || engine.stats()
    })
    print((options.json ? asJson : asText)(stats, document))
  } finally {
    lifetime.abort()
  }
}

const startingAt = (doc: Document): Document =>
  doc.checkpoint && !sparksAt(doc) ? startingFrom(doc, doc.checkpoint) : doc

/** Checks the options of a series now, and returns the function that runs and saves it, if one is asked for. */
async function prepareSeries(
  { series: path, every: interval }: RunOptions,
  steps: bigint,
): Promise<((replay: Replay, from: bigint, to: bigint) => Promise<void>) | null> {
  if (path === undefined) return null
  const every = parseSetting('every', interval ?? 1)
  const { checkSeries, recordSeries, seriesCsv } = await import('../analysis/series.ts')
  checkSeries(steps, every)
  const save = await prepareCsv('series', path)
  return (replay, from, to) =>
    withProgress('Generation', async (report) => {
      const onProgress = (generation: bigint): void => report(generation - from, steps)
      await save(seriesCsv([await recordSeries(replay, { to, every, onProgress })]))
    })
}

function asJson(
  { generation, population, bounds, differing }: Stats,
  { origin, warnings }: Document,
): string {
  return toJson({ generation, population, rule: origin.world.rule.name, bounds, differing, warnings })
}

function asText(
  { generation, population, bounds, differing }: Stats,
  { origin: { world } }: Document,
): string {
  const size = bounds && `${formatCount(bounds.width)}×${formatCount(bounds.height)}`
  return [
    `Generation  ${formatCount(generation)}`,
    `Population  ${formatCount(population)}`,
    ...(differing === undefined ? [] : [`Differing   ${formatCount(differing)}`]),
    `Rule        ${spellWorld(world)}`,
    `Bounds      ${bounds ? `${size} from (${bounds.x}, ${bounds.y})` : 'none'}`,
  ].join('\n')
}
