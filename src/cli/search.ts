import type { Command } from 'commander'
import { emptyTally, type Tally } from '../analysis/census/tally.ts'
import { hashSearch, randomRoot } from '../analysis/search/search.ts'
import { quote } from '../core/errors.ts'
import { formatCount } from '../core/numbers.ts'
import { hashSoupLink } from '../formats/saved/link.ts'
import { addPoolOptions, limitsFrom, type PoolOptions, searchOnThreads } from './soup-threads.ts'
import { table } from './table.ts'
import {
  addOutputOptions,
  KEPT_SIGHTINGS,
  type OutputOptions,
  parsePage,
  fieldsShowing,
  type SoupNames,
  soupsAsJson,
  soupsAsText,
} from './tally-output.ts'
import { complain, Interrupted, print, toJson } from './terminal.ts'

interface SearchOptions extends PoolOptions, OutputOptions {
  root?: string
  soups: string
  from?: string
  rule?: string
}

const LISTED_UNSETTLED = 10

const EXAMPLES = `
Ctrl+C prints what is done so far. Ranges add up exactly, so a search can be split.

Examples:
  simmer search --soups 100000
  simmer search --root k_mine --from 1000000 --soups 1000000 --json`

export function addSearchCommand(program: Command): void {
  const command = program
    .command('search')
    .description("Run apgsearch's 16x16 soups, count what they leave, and list the rare finds.")
    .option('--root <TEXT>', "the start of each soup's id, which ends in its number (default: a random one)")
    .requiredOption('--soups <N>', 'how many soups to run')
    .option('--from <N>', "the first soup's number (default: 0)")
    .option('--rule <R>', 'a two-state rule like Life, such as B36/S23 (default: B3/S23)')
  addOutputOptions(addPoolOptions(command)).addHelpText('after', EXAMPLES).action(search)
}

async function search(options: SearchOptions): Promise<void> {
  const { root = randomRoot() } = options
  const page = parsePage(options.page)
  const { maxGenerations, threads } = limitsFrom(options)
  const { source, ...range } = hashSearch({ ...options, root })
  const [plan, { rule }] = [{ source, ...range, maxGenerations }, source]
  const tally = emptyTally(KEPT_SIGHTINGS)
  const stop = new AbortController()
  const interrupt = (): void => stop.abort()
  process.once('SIGINT', interrupt)
  try {
    await searchOnThreads(plan, tally, threads, stop.signal)
  } catch (error) {
    if (!stop.signal.aborted) throw error
  } finally {
    process.off('SIGINT', interrupt)
  }

  const linkTo = (soup: number, extras = {}): string => `${page}#${hashSoupLink(root + soup, rule, extras)}`
  const names: SoupNames = {
    seedOf: (soup) => root + soup,
    linkTo: (sighting) => linkTo(sighting.soup, fieldsShowing(sighting)),
  }
  const named = (soup: number): object => ({ seed: root + soup, soup, link: linkTo(soup) })
  if (options.json) {
    const longest = tally.longest.map(({ soup, lifespan }) => ({ ...named(soup), lifespan }))
    const unsettled = tally.unsettled.map(named)
    print(toJson({ root, from: plan.from, ...soupsAsJson(tally, rule, names), longest, unsettled }))
  } else print([soupsAsText(tally, rule, names), ...listSoups(tally, root, linkTo)].join('\n\n'))
  if (!stop.signal.aborted) return
  complain(
    `Stopped after ${formatCount(tally.soups)} soups. To go on, use the root ${quote(root, 200)} and --from ${plan.from + tally.soups}.`,
  )
  throw new Interrupted()
}

function listSoups({ longest, unsettled }: Tally, root: string, linkTo: (soup: number) => string): string[] {
  const lived = longest.map(({ soup, lifespan }) => [formatCount(lifespan), root + soup, linkTo(soup)])
  const growing = unsettled.slice(0, LISTED_UNSETTLED).map((soup) => [root + soup, linkTo(soup)])
  return [
    ...(lived.length > 0 ? [`Longest-lived soups\n${table([['Lifespan', 'Soup', ''], ...lived], 1)}`] : []),
    ...(growing.length > 0
      ? [`Soups that had not settled, whose objects are not counted\n${table(growing, 0)}`]
      : []),
  ]
}
