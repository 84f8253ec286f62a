import type { Command } from 'commander'
import { censusRule, takeCensus } from '../analysis/census/census.ts'
import { type Census, summarise } from '../analysis/census/report.ts'
import { type Find, type Sighting, Tally } from '../analysis/census/tally.ts'
import { InputError, quote } from '../core/errors.ts'
import { formatCount } from '../core/numbers.ts'
import { type SoupSettings, worldOf } from '../core/settings.ts'
import { soupLink } from '../formats/saved/link.ts'
import { addBoardOptions, type BoardOptions, settingsFrom } from './board-options.ts'
import { openBoard } from './open-board.ts'
import { withProgress } from './progress.ts'
import { parseSeeds } from './ranges.ts'
import { settle } from '../analysis/search/soup-jobs.ts'
import { addPoolOptions, limitsFrom, type PoolOptions, runSoupsOnThreads } from './soup-threads.ts'
import { table } from './table.ts'
import { complain, print, toJson } from './terminal.ts'

interface CensusOptions extends BoardOptions, PoolOptions {
  seeds?: string
  page?: string
  json?: boolean
}

/** Where `npm start` serves the page. */
const DEFAULT_PAGE = 'http://localhost:5173/'
/** CSS pixels a cell, in a link to an object. */
const LINK_ZOOM = 16
/** The text lists this many sightings of each rare object. JSON has them all. */
const LISTED_SIGHTINGS = 3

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
  addPoolOptions(command)
    .option('--page <URL>', `the page that links to rare objects open (default: ${DEFAULT_PAGE})`)
    .option('--json', 'print the result as JSON')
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
  const { world, start, scene } = await openBoard(file, options)
  censusRule(world)
  const { settled, snapshot } = await withProgress('Generation', (onProgress) =>
    settle(world, start, { maxGenerations, onProgress }),
  )
  const report = takeCensus(world, snapshot)
  const status = settled
    ? `Settled at generation ${formatCount(settled.generation)}, with period ${formatCount(settled.period)}.`
    : `Not settled by generation ${formatCount(snapshot.generation)}. Raise --generations to wait longer.`
  if (options.json) {
    if (!settled) complain(status)
    return print(toJson(summarise(report)))
  }
  const tally = new Tally(world.rule)
  tally.add(report, 0)
  const describe = (sighting: Sighting): string =>
    placeOf(sighting) + (scene.soup ? `  ${linkTo(page, scene.soup, sighting)}` : '')
  const note = settled && report.unsettledCells > 0 ? ` ${NOT_OBJECTS}` : ''
  print(asText(status + note, tally.census(), tally.rareFinds(), describe))
}

async function censusOfSeeds(seeds: string, options: CensusOptions): Promise<void> {
  const { first, count } = parseSeeds(seeds)
  const page = parsePage(options.page)
  const settings = await settingsFrom(options)
  censusRule(worldOf(settings))
  const settingsOf = (index: number): SoupSettings => ({ ...settings, seed: String(first + index) })
  const tally = new Tally(settings.rule)
  let unsettledSoups = 0
  await runSoupsOnThreads({
    kind: 'census',
    ...limitsFrom(options),
    count,
    settingsOf,
    onResult({ report, settled }, index) {
      tally.add(report, index)
      if (!settled) unsettledSoups++
    },
  })

  const link = (sighting: Sighting): string => linkTo(page, settingsOf(sighting.soup), sighting)
  if (options.json) {
    const rare = tally.rareFinds().flatMap(({ apgcode, name, sightings }) =>
      sightings.map((sighting) => {
        const { soup, generation, box } = sighting
        return { apgcode, name, seed: settingsOf(soup).seed, generation, ...box, link: link(sighting) }
      }),
    )
    return print(toJson({ ...tally.census(), soups: count, unsettledSoups, rare }))
  }
  const status = `Soups: ${formatCount(count)}, of which ${formatCount(unsettledSoups)} had not settled.`
  const describe = (sighting: Sighting): string =>
    `seed ${settingsOf(sighting.soup).seed} ${placeOf(sighting)}  ${link(sighting)}`
  print(asText(status, tally.census(), tally.rareFinds(), describe))
}

function parsePage(text = DEFAULT_PAGE): string {
  if (/^https?:/i.test(text) && URL.canParse(text)) return new URL(text).href.split('#')[0]
  throw new InputError(
    `The page value ${quote(text)} is not valid: it must be an address such as ${DEFAULT_PAGE}.`,
  )
}

function placeOf({ box, generation }: Sighting): string {
  return `at (${box.x}, ${box.y}) in generation ${formatCount(generation)}`
}

function linkTo(page: string, soup: SoupSettings, { box, generation }: Sighting): string {
  const [x, y] = [box.x + box.width / 2n, box.y + box.height / 2n]
  const viewpoint = { x, y, fractionX: 0, fractionY: 0, zoom: LINK_ZOOM }
  return `${page}#${soupLink(soup, { generation, paused: true, viewpoint })}`
}

function asText(
  status: string,
  census: Census,
  rare: Find[],
  describe: (sighting: Sighting) => string,
): string {
  const total = census.objects.reduce((sum, { count }) => sum + count, 0)
  const totals = `Objects: ${formatCount(total)}. Unsettled cells: ${formatCount(census.unsettledCells)}.`
  const rows = census.objects.map(({ apgcode, name, count }) => [
    formatCount(count),
    `${((100 * count) / total).toFixed(3)}%`,
    name ?? '',
    apgcode,
  ])
  const finds = rare.flatMap(({ apgcode, name, count, sightings }) => [
    name ? `${name} (${apgcode})` : apgcode,
    ...sightings.slice(0, LISTED_SIGHTINGS).map((sighting) => `  ${describe(sighting)}`),
    ...(count > LISTED_SIGHTINGS ? [`  and ${formatCount(count - LISTED_SIGHTINGS)} more`] : []),
  ])
  return [
    `${status}\n${totals}`,
    ...(rows.length > 0 ? [table([['Count', 'Share', 'Name', 'apgcode'], ...rows], 2)] : []),
    ...(finds.length > 0 ? [['Rare objects, rarest first', ...finds].join('\n')] : []),
  ].join('\n\n')
}
