// How `census` and `search` print what they have counted.
import type { Command } from 'commander'
import { censusOf, rareFinds, type Sighting, type Tally } from '../analysis/census/tally.ts'
import { InputError, quote } from '../core/errors.ts'
import { formatCount } from '../core/numbers.ts'
import type { Rule } from '../core/rule.ts'
import type { Fields, Modes } from '../formats/saved/fields.ts'
import { table } from './table.ts'

/** The most sightings of each rare object that JSON has, and that the text lists. */
export const KEPT_SIGHTINGS = 1000
const LISTED_SIGHTINGS = 3
/** Where `npm start` serves the page. */
const DEFAULT_PAGE = 'http://localhost:5173/'
/** CSS pixels a cell, in a link to an object. */
const LINK_ZOOM = 16

export interface OutputOptions {
  page?: string
  json?: boolean
}

/** How the soups of a tally are named and opened. */
export interface SoupNames {
  seedOf(soup: number): string
  linkTo(sighting: Sighting): string
}

export function addOutputOptions(command: Command): Command {
  return command
    .option('--page <URL>', `the page that links to rare objects open (default: ${DEFAULT_PAGE})`)
    .option('--json', 'print the result as JSON')
}

export function parsePage(text = DEFAULT_PAGE): string {
  if (/^https?:/i.test(text) && URL.canParse(text)) return new URL(text).href.split('#')[0]
  throw new InputError(
    `The page value ${quote(text)} is not valid: it must be an address such as ${DEFAULT_PAGE}.`,
  )
}

export function placeOf({ box, generation }: Sighting): string {
  return `at (${box.x}, ${box.y}) in generation ${formatCount(generation)}`
}

/** What a link says to show a sighting. */
export function fieldsShowing({ box, generation }: Sighting): Fields & Modes {
  const [x, y] = [box.x + box.width / 2n, box.y + box.height / 2n]
  return { generation, paused: true, view: { x, y, fractionX: 0, fractionY: 0, zoom: LINK_ZOOM } }
}

export function soupsAsJson(tally: Tally, rule: Rule, names: SoupNames): object {
  const rare = rareFinds(tally, rule).flatMap(({ apgcode, name, sightings }) =>
    sightings.map((sighting) => {
      const { soup, generation, box } = sighting
      return { apgcode, name, seed: names.seedOf(soup), generation, ...box, link: names.linkTo(sighting) }
    }),
  )
  return { ...censusOf(tally, rule), soups: tally.soups, unsettledSoups: tally.unsettledSoups, rare }
}

export function soupsAsText(tally: Tally, rule: Rule, names: SoupNames): string {
  const status = `Soups: ${formatCount(tally.soups)}, of which ${formatCount(tally.unsettledSoups)} had not settled.`
  return tallyAsText(
    status,
    tally,
    rule,
    (sighting) => `seed ${names.seedOf(sighting.soup)} ${placeOf(sighting)}  ${names.linkTo(sighting)}`,
  )
}

export function tallyAsText(
  status: string,
  tally: Tally,
  rule: Rule,
  describe: (sighting: Sighting) => string,
): string {
  const { objects, unsettledCells } = censusOf(tally, rule)
  const total = objects.reduce((sum, { count }) => sum + count, 0)
  const totals = `Objects: ${formatCount(total)}. Unsettled cells: ${formatCount(unsettledCells)}.`
  const rows = objects.map(({ apgcode, name, count }) => [
    formatCount(count),
    `${((100 * count) / total).toFixed(3)}%`,
    name ?? '',
    apgcode,
  ])
  const finds = rareFinds(tally, rule).flatMap(({ apgcode, name, count, sightings }) => [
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
