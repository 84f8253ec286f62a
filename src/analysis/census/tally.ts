// The sum of the censuses of numbered soups. It is plain data, so that workers and storage take it as it is.
import { type Rect, rect } from '../../core/rect.ts'
import type { Rule } from '../../core/rule.ts'
import type { Ash } from './census.ts'
import { isRare, nameOf } from './names.ts'
import { type Census, commonestFirst } from './report.ts'

/** The longest-lived soups that are kept. */
const LONGEST = 10

/** Where one object was seen. */
export interface Sighting {
  readonly soup: number
  readonly generation: bigint
  readonly box: Rect
}

interface Finds {
  count: number
  /** The first ones seen. */
  readonly sightings: Sighting[]
  /** A puffer's code holds no cells, so this has its engine's, in the extended Wechsler format. */
  specimen?: string
}

export interface Find extends Finds {
  readonly apgcode: string
  readonly name: string | null
}

export interface Tally {
  /** The most sightings of each object, and the most soups in `unsettled`. */
  readonly keeps: number
  soups: number
  readonly byCode: Map<string, Finds>
  unsettledCells: number
  unsettledSoups: number
  /** The first soups that did not settle. */
  readonly unsettled: number[]
  /** Longest first, and then in order. */
  readonly longest: { readonly soup: number; readonly lifespan: number }[]
}

export function emptyTally(keeps: number): Tally {
  return {
    keeps,
    soups: 0,
    byCode: new Map(),
    unsettledCells: 0,
    unsettledSoups: 0,
    unsettled: [],
    longest: [],
  }
}

function findsOf({ byCode }: Tally, apgcode: string): Finds {
  return byCode.get(apgcode) ?? byCode.set(apgcode, { count: 0, sightings: [] }).get(apgcode)!
}

export function addAsh(
  tally: Tally,
  rule: Rule,
  {
    objects,
    origin,
    generation,
    unsettledCells,
    puffer,
  }: Ash & { puffer?: { apgcode: string; specimen: string; box: Rect } },
  soup: number,
): void {
  if (puffer) {
    const finds = findsOf(tally, puffer.apgcode)
    finds.specimen ??= puffer.specimen
    if (finds.count++ < tally.keeps) finds.sightings.push({ soup, generation, box: puffer.box })
  }
  tally.unsettledCells += unsettledCells
  for (const { form, x, y } of objects) {
    const finds = findsOf(tally, form.apgcode)
    finds.count++
    // Its final share is not known yet, so this asks whether it could be rare at all.
    if (finds.sightings.length >= tally.keeps || !isRare(rule, form.apgcode, 0)) continue
    const { box } = form
    const [left, top] = [origin.x + BigInt(x + box.x), origin.y + BigInt(y + box.y)]
    finds.sightings.push({ soup, generation, box: rect(left, top, box.width, box.height) })
  }
}

export function addLifespans({ longest }: Tally, more: Tally['longest']): void {
  longest.push(...more)
  longest.sort((a, b) => b.lifespan - a.lifespan || a.soup - b.soup).splice(LONGEST)
}

/** The least lifespan that could still be among the longest. */
export function lifespanToBeat({ longest }: Tally): number {
  return longest.at(LONGEST - 1)?.lifespan ?? 0
}

/** Adds the tally of the soups that come next. */
export function addTally(tally: Tally, next: Tally): void {
  const extend = <T>(list: T[], more: T[]): void =>
    void list.push(...more.slice(0, tally.keeps - list.length))
  tally.soups += next.soups
  tally.unsettledCells += next.unsettledCells
  tally.unsettledSoups += next.unsettledSoups
  extend(tally.unsettled, next.unsettled)
  addLifespans(tally, next.longest)
  for (const [apgcode, { count, sightings, specimen }] of next.byCode) {
    const finds = findsOf(tally, apgcode)
    if (specimen) finds.specimen ??= specimen
    finds.count += count
    extend(finds.sightings, sightings)
  }
}

export function censusOf({ byCode, unsettledCells }: Tally, rule: Rule): Census {
  const objects = [...byCode].map(([apgcode, { count }]) => ({ apgcode, name: nameOf(rule, apgcode), count }))
  return { objects: objects.sort(commonestFirst), unsettledCells }
}

/** Rarest first. */
export function rareFinds(tally: Tally, rule: Rule): Find[] {
  const { objects } = censusOf(tally, rule)
  const total = objects.reduce((sum, { count }) => sum + count, 0)
  return objects
    .filter(({ apgcode, count }) => isRare(rule, apgcode, count / total))
    .map((object) => ({ ...object, ...findsOf(tally, object.apgcode) }))
    .reverse()
}

/** The same tally with each object under its canonical code. Older searches gave a hexagonal rule's objects several. */
export function withCanonicalCodes(tally: Tally, canonical: (apgcode: string) => string): Tally {
  const merged = { ...tally, byCode: new Map<string, Finds>() }
  for (const [apgcode, finds] of tally.byCode)
    addTally(merged, { ...emptyTally(0), byCode: new Map([[canonical(apgcode), finds]]) })
  return merged
}
