import type { Command } from 'commander'
import { isSoup, type Stats } from '../core/engine.ts'
import { formatCount } from '../core/numbers.ts'
import { spellWorld, type World } from '../core/rule.ts'
import { parseSetting } from '../core/settings.ts'
import { buildEngine, parseHeadlessKind } from '../engines/catalogue.ts'
import { addBoardOptions, type BoardOptions } from './board-options.ts'
import { prepareOutput } from './files.ts'
import { openBoard } from './open-board.ts'
import { addPictureOptions, pictureSettings, type PictureOptions } from './picture-options.ts'
import { advanceWithProgress } from './progress.ts'
import { print, toJson } from './terminal.ts'
import { boardThreads, parseThreads } from './threads.ts'

interface RunOptions extends BoardOptions, PictureOptions {
  generations?: string
  engine?: string
  threads?: string
  out?: string
  json?: boolean
}

const EXAMPLES = `
Examples:
  simmer run --seed tuesday --density 37.5% --generations 1000
  simmer run acorn.rle --generations 5206 --out ash.rle --json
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
  const board = await openBoard(file, options)
  const from = isSoup(board.start) ? 0n : board.start.generation
  const to = from + steps

  const engine = await buildEngine(board.world, kind, { threads })
  try {
    await engine.load(board.start)
    if (record && save) await save(await record({ ...board, engine, from, to }))
    else await advanceWithProgress(engine, from, to)
    print((options.json ? asJson : asText)(await engine.stats(), board.world))
  } finally {
    engine.dispose()
  }
}

function asJson({ generation, population, bounds }: Stats, { rule }: World): string {
  return toJson({ generation, population, rule: rule.name, bounds })
}

function asText({ generation, population, bounds }: Stats, world: World): string {
  const size = bounds && `${formatCount(bounds.width)}×${formatCount(bounds.height)}`
  return [
    `Generation  ${formatCount(generation)}`,
    `Population  ${formatCount(population)}`,
    `Rule        ${spellWorld(world)}`,
    `Bounds      ${bounds ? `${size} from (${bounds.x}, ${bounds.y})` : 'none'}`,
  ].join('\n')
}
