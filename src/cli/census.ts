import type { Command } from 'commander'
import { censusRule } from '../analysis/census/census-rule.ts'
import { findAsh } from '../analysis/census/census.ts'
import { addAsh, censusOf, emptyTally, type Sighting } from '../analysis/census/tally.ts'
import { settle } from '../analysis/settling/settle.ts'
import { isSoup } from '../core/engine.ts'
import { InputError } from '../core/errors.ts'
import { formatCount } from '../core/numbers.ts'
import { annotated, withoutHistory, withoutMarks } from '../core/pattern.ts'
import { worldIn } from '../core/rule.ts'
import { worldOf } from '../core/settings.ts'
import { patternOf } from '../document/document.ts'
import { soupLink } from '../formats/saved/link.ts'
import { addBoardOptions, type BoardOptions, settingsFrom } from './board-options.ts'
import { openBoard } from './open-board.ts'
import { withProgress } from './progress.ts'
import { parseSeeds } from './ranges.ts'
import { addPoolOptions, limitsFrom, type PoolOptions, searchOnThreads } from './soup-threads.ts'
import {
  addOutputOptions,
  fieldsShowing,
  KEPT_SIGHTINGS,
  type OutputOptions,
  parsePage,
  placeOf,
  type SoupNames,
  soupsAsJson,
  soupsAsText,
  tallyAsText,
} from './tally-output.ts'
import { complain, print, toJson } from './terminal.ts'

interface CensusOptions extends BoardOptions, PoolOptions, OutputOptions {
  seeds?: string
}

const NOT_OBJECTS =
  'Cells that lean on an edge, or are part of something too large or slow, count as unsettled.'

const EXAMPLES = `
Examples:
  simmer census --seed tuesday --density 37.5%
  simmer census acorn.rle --json
  simmer census --size 256x256 --seeds 1..1000`

export function addCensusCommand(program: Command): void {
  const command = program
    .command('census')
    .description('Run a pattern or soups until they settle, and count the objects that are left.')
    .argument('[FILE]', 'a pattern file; - for standard input; none for a soup')
  addBoardOptions(command).option('--seeds <A..B>', 'add up the soups with these numbers as seeds')
  addOutputOptions(addPoolOptions(command))
    .addHelpText('after', EXAMPLES)
    .action((file: string | undefined, options: CensusOptions) => {
      if (options.seeds === undefined) return censusOfBoard(file, options)
      if (file !== undefined)
        throw new InputError('--seeds describes soups, so it cannot be used with a file.')
      if (options.seed !== undefined) throw new InputError('Give either --seed or --seeds, not both.')
      return censusOfSeeds(options.seeds, options)
    })
}

async function censusOfBoard(file: string | undefined, options: CensusOptions): Promise<void> {
  const { maxGenerations } = limitsFrom(options)
  const page = parsePage(options.page)
  const doc = await openBoard(file, options)
  const { soup } = doc.origin
  // The live cells of a History pattern are counted, once they have run among its walls.
  const read = patternOf(doc)
  const pattern = read && withoutMarks(read)
  const [world, start] = pattern ? [worldIn(pattern), pattern] : [doc.origin.world, doc.origin.start]
  censusRule({ ...world, rule: annotated(world.rule) ?? world.rule })
  const { settled, snapshot } = await withProgress('Generation', (onProgress) =>
    settle(world, start, { maxGenerations, onProgress }),
  )
  const live = withoutHistory({ ...world, ...snapshot })
  const first = isSoup(start) ? 0n : start.generation
  const tally = emptyTally(KEPT_SIGHTINGS)
  addAsh(tally, live.rule, findAsh(live, live), 0)
  const status = settled
    ? `Settled at generation ${formatCount(settled.generation)}, with period ${formatCount(settled.period)}.`
    : `Not settled by generation ${formatCount(snapshot.generation)}. Raise --generations to wait longer.`
  if (options.json) {
    if (!settled) complain(status)
    return print(
      toJson({
        ...censusOf(tally, live.rule),
        lifespan: settled && settled.generation - first,
        warnings: doc.warnings,
      }),
    )
  }
  const describe = (sighting: Sighting): string =>
    placeOf(sighting) + (soup ? `  ${page}#${soupLink(soup, fieldsShowing(sighting))}` : '')
  const note = settled && tally.unsettledCells > 0 ? ` ${NOT_OBJECTS}` : ''
  print(tallyAsText(status + note, tally, live.rule, describe))
}

async function censusOfSeeds(seeds: string, options: CensusOptions): Promise<void> {
  const { first, count } = parseSeeds(seeds)
  const page = parsePage(options.page)
  const settings = await settingsFrom(options)
  const rule = censusRule(worldOf(settings))
  const { maxGenerations, threads } = limitsFrom(options)
  const tally = emptyTally(KEPT_SIGHTINGS)
  await searchOnThreads({ source: { settings }, from: first, count, maxGenerations }, tally, threads)
  const names: SoupNames = {
    seedOf: String,
    linkTo: (sighting) =>
      `${page}#${soupLink({ ...settings, seed: String(sighting.soup) }, fieldsShowing(sighting))}`,
  }
  print(options.json ? toJson(soupsAsJson(tally, rule, names)) : soupsAsText(tally, rule, names))
}
