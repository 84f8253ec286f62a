// The package's experiments. Each loads its code when it is first called.
import type { Identity } from '../analysis/identity/identity.ts'
import type { SearchOptions } from '../analysis/search/search.ts'
import type { SeriesRow } from '../analysis/series.ts'
import { LIFE } from '../core/rule.ts'
import { parseSetting } from '../core/settings.ts'
import { periodicYield } from '../core/time.ts'
import { apply } from '../document/commands.ts'
import { patternDocument } from '../document/document.ts'
import { withReplay } from '../engines/replay.ts'
import { hashSoupPattern } from '../formats/patterns/hash-soup.ts'
import type { Flip } from './engine.ts'
import { type Pattern, unwrapPattern, wrapPattern } from './pattern.ts'

export interface SeriesOptions {
  generations: number | bigint
  /** The generations between rows. The default is 1. */
  every?: number | bigint
  flip?: Flip
  signal?: AbortSignal
}

export interface SearchResult {
  /** Commonest first. */
  objects: { apgcode: string; name: string | null; count: number }[]
  unsettledCells: number
  soups: number
  unsettledSoups: number
  /** Rarest first, each with the ids of the first soups that it was found in. */
  rare: { apgcode: string; name: string | null; count: number; seeds: string[] }[]
  longest: { seed: string; lifespan: number }[]
}

const KEPT_SIGHTINGS = 1000

/** Runs a pattern until it comes back, settles or grows steadily, and says what it is. */
export async function identify(pattern: Pattern): Promise<Identity> {
  return (await import('./identify.ts')).identifyPattern(unwrapPattern(pattern))
}

/** The exact population, births and deaths of a run, from the pattern's own generation on. */
export async function series(
  pattern: Pattern,
  { generations, every = 1, flip, signal }: SeriesOptions,
): Promise<SeriesRow[]> {
  const source = unwrapPattern(pattern)
  const to = source.generation + parseSetting('generation', generations)
  const options = { to, every: parseSetting('every', every), onProgress: periodicYield(signal) }
  const doc = apply(patternDocument(source), { type: 'twin', cell: flip && parseSetting('flip', flip) }, '')
  const { recordSeries } = await import('../analysis/series.ts')
  return withReplay(doc, (replay) => recordSeries(replay, options))
}

/** The soup that apgsearch and Catagolue know by this id, under Life on the unbounded plane. */
export function hashSoup(id: string): Pattern {
  return wrapPattern(hashSoupPattern(parseSetting('root', id), LIFE))
}

/** Runs apgsearch's soups on the calling thread, and counts what they leave. */
export async function search({
  signal,
  ...options
}: SearchOptions & { signal?: AbortSignal }): Promise<SearchResult> {
  const [{ hashSearch, runSearch }, { SOUP_JOBS }, { censusOf, emptyTally, rareFinds }] = await Promise.all([
    import('../analysis/search/search.ts'),
    import('../analysis/search/soup-jobs.ts'),
    import('../analysis/census/tally.ts'),
  ])
  const [plan, tally] = [hashSearch(options), emptyTally(KEPT_SIGHTINGS)]
  const { root, rule } = plan.source
  await runSearch(
    plan,
    tally,
    { workers: 1, signal, start: () => ({ jobs: SOUP_JOBS, stop() {} }) },
    () => {},
  )
  return {
    ...censusOf(tally, rule),
    soups: tally.soups,
    unsettledSoups: tally.unsettledSoups,
    rare: rareFinds(tally, rule).map(({ sightings, ...find }) => ({
      ...find,
      seeds: [...new Set(sightings.map(({ soup }) => root + soup))],
    })),
    longest: tally.longest.map(({ soup, lifespan }) => ({ seed: root + soup, lifespan })),
  }
}
