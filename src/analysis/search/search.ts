// Shares a search out among workers, and adds up what they find. The result does not depend on how it was shared.
import { InputError } from '../../core/errors.ts'
import { parseWorld } from '../../core/rule.ts'
import { parseSetting } from '../../core/settings.ts'
import { builtInRule } from '../../formats/rules/built-in.ts'
import { censusRule } from '../census/census-rule.ts'
import { addTally, lifespanToBeat, type Tally } from '../census/tally.ts'
import { type HashSoups, inLanes, type Search, type SoupPoolOptions } from './soup-pool.ts'

/** A batch is sized to take about this long, so that progress is steady and little is lost by stopping. */
const BATCH_MS = 250
const MAX_BATCH = 4096
/** A soup that is still active after this long is counted as unsettled. */
export const SEARCH_GENERATIONS = 100_000n

export interface SearchOptions {
  /** The start of each soup's id, which ends in its number. */
  root: string
  soups: number | string
  /** The first soup's number. The default is 0. */
  from?: number | string
  /** By default Life. */
  rule?: string
}

/** A root of the kind that apgsearch makes up. */
export function randomRoot(): string {
  return `k_${Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => (byte % 36).toString(36)).join('')}`
}

/** Checks the options of a search of apgsearch's soups. */
export function hashSearch({
  root,
  soups,
  from = 0,
  rule = 'Life',
}: SearchOptions): Search & { source: HashSoups } {
  const world = parseWorld(parseSetting('rule', rule), builtInRule)
  if (world.grid || world.strip)
    throw new InputError('A search runs on the unbounded plane, so its rule takes no grid.')
  return {
    source: { root: parseSetting('root', root), rule: censusRule(world) },
    from: parseSetting('from', from),
    count: parseSetting('soups', soups),
    maxGenerations: SEARCH_GENERATIONS,
  }
}

/**
 * Runs the soups of a search that `tally` lacks, and adds them to it in order. So however the search ends, the tally is
 * that of its first `tally.soups` soups. Only apgsearch's soups are ranked by lifespan.
 */
export function runSearch(
  search: Search,
  tally: Tally,
  pool: SoupPoolOptions,
  onProgress: () => void,
): Promise<void> {
  const waiting = new Map<number, Tally>()
  let begun = tally.soups
  return inLanes(pool, async (run) => {
    for (let size = 1; begun < search.count;) {
      const [first, count, startMs] = [begun, Math.min(size, search.count - begun), performance.now()]
      const minLifespan = 'root' in search.source ? lifespanToBeat(tally) : Infinity
      const batch = { ...search, from: search.from + first, count, keeps: tally.keeps, minLifespan }
      begun += count
      waiting.set(first, await run((jobs) => jobs.searchBatch(batch)))
      for (let next; (next = waiting.get(tally.soups)); addTally(tally, next)) waiting.delete(tally.soups)
      size = Math.min(MAX_BATCH, 4 * size, Math.ceil((count * BATCH_MS) / (performance.now() - startMs)))
      onProgress()
    }
  })
}
