// One worker's share of a search: a run of numbered soups, each settled and counted.
import { measure } from '../../core/cells.ts'
import { isSoup, snapshotOf, type Start } from '../../core/engine.ts'
import type { World } from '../../core/rule.ts'
import { soupOf, worldOf } from '../../core/settings.ts'
import { periodicYield } from '../../core/time.ts'
import { MAX_LOADED_SIDE } from '../../engines/cpu/field.ts'
import { HAS_WASM } from '../../engines/cpu/memory.ts'
import { hashSoup } from '../../formats/patterns/hash-soup.ts'
import { censusRule } from '../census/census-rule.ts'
import { type Ash, findAsh } from '../census/census.ts'
import { addAsh, addLifespans, emptyTally, lifespanToBeat, type Tally } from '../census/tally.ts'
import { settle } from '../settling/settle.ts'
import { proveSettled } from '../settling/settling.ts'
import { findPuffer, type Puffer } from './puffers.ts'
import { QuickSoups } from './quick-soups.ts'
import type { Batch, SoupSource } from './soup-pool.ts'

/** Beyond this side, a soup's gliders nearly always outrun the fast path. */
const MAX_QUICK_SIDE = MAX_LOADED_SIDE / 2
/** A 16×16 soup that grows to this many cells is exploding, and would hold up the whole search. */
const MAX_POPULATION = 50_000

interface Outcome {
  /** Null if the soup did not settle, and the search leaves such soups out. */
  readonly ash: (Ash & { puffer?: Puffer }) | null
  /** Finds the lifespan, which takes a second run. Null if the soup did not settle, or made a puffer. */
  readonly lifespan: (() => Promise<number>) | null
}

let quick: QuickSoups | undefined

export async function searchBatch(batch: Batch): Promise<Tally> {
  const { source, from, count } = batch
  const world = 'root' in source ? { rule: source.rule, grid: null } : worldOf(source.settings)
  const tally = emptyTally(batch.keeps)
  const contenders: { soup: number; atMost: number; lifespan: () => Promise<number> }[] = []
  const yieldIfDue = periodicYield(undefined, 50)
  for (let soup = from; soup < from + count; soup++, tally.soups++) {
    const { ash, lifespan } = await runSoup(world, startOf(source, soup), batch)
    if (ash) addAsh(tally, world.rule, ash, soup)
    if (!lifespan && !ash?.puffer && tally.unsettledSoups++ < tally.keeps) tally.unsettled.push(soup)
    const atMost = Number(ash?.generation)
    if (lifespan && atMost >= batch.minLifespan) contenders.push({ soup, atMost, lifespan })
    await yieldIfDue()
  }
  for (const { soup, atMost, lifespan } of contenders.sort((a, b) => b.atMost - a.atMost)) {
    if (atMost >= lifespanToBeat(tally)) addLifespans(tally, [{ soup, lifespan: await lifespan() }])
  }
  return tally
}

function startOf(source: SoupSource, soup: number): Start {
  if ('root' in source) return { cells: hashSoup(source.root + soup), generation: 0n }
  return soupOf({ ...source.settings, seed: String(soup) })
}

async function runSoup(world: World, soup: Start, { maxGenerations, source }: Batch): Promise<Outcome> {
  const countsUnsettled = !('root' in source)
  const lifespan = async (): Promise<number> =>
    Number((await settle(world, soup, { maxGenerations })).settled?.generation ?? 0n)
  let start = soup
  if (HAS_WASM && !world.grid && (!isSoup(soup) || Math.max(soup.width, soup.height) <= MAX_QUICK_SIDE)) {
    if (quick?.rule.name !== world.rule.name) quick = new QuickSoups(censusRule(world))
    const [soups, { cells }] = [quick, snapshotOf(soup)]
    const result = soups.settle(cells, Number(maxGenerations))
    if ('objects' in result)
      return { ash: result, lifespan: async () => soups.lifespan(cells, result) ?? lifespan() }
    if (result.isCrowded && !countsUnsettled) return { ash: null, lifespan: null }
    const puffing = countsUnsettled ? null : await findPuffer(soups.rule, result)
    if (puffing) return { ash: puffing, lifespan: null }
    start = result
  }
  const { settled, snapshot } = await settle(world, start, {
    maxGenerations: maxGenerations - (isSoup(start) ? 0n : start.generation),
    maxPopulation: countsUnsettled ? Infinity : MAX_POPULATION,
    // The search for the exact generation is left until it is wanted.
    async find(world, snapshot) {
      const settled = await proveSettled(world, snapshot)
      return settled && { ...settled, generation: snapshot.generation }
    },
  })
  if (settled || countsUnsettled) return { ash: findAsh(world, snapshot), lifespan: settled && lifespan }
  const isExploding = measure(snapshot.cells).population > MAX_POPULATION
  return { ash: isExploding ? null : await findPuffer(censusRule(world), snapshot), lifespan: null }
}
