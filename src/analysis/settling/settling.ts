// A board has settled when it is a periodic background plus spaceships that will never meet anything.
import type { Snapshot } from '../../core/engine.ts'
import { InputError } from '../../core/errors.ts'
import { minBig } from '../../core/rect.ts'
import type { World } from '../../core/rule.ts'
import { backgroundOf } from '../../core/rules/background.ts'
import type { LifeLikeRule } from '../../core/rules/life-like.ts'
import { firstHolding } from '../bisect.ts'
import { hasObjects } from '../census/census-rule.ts'
import { periodOfAll, type Placed } from '../census/identify.ts'
import { findObjects } from '../census/objects.ts'
import { Simulation } from '../tiles/simulation.ts'
import { loadTiles, originOf, type Tiles } from '../tiles/tiles.ts'
import { Background } from './background.ts'
import { cycleStart, periodOf } from './cycle.ts'
import { leavingShips, shipsFlyOn, withoutShips } from './flight.ts'

export interface Settled {
  /** The period of everything but the spaceships. */
  readonly period: number
  readonly spaceships: number
  /** Whether the board has died out. */
  readonly empty: boolean
}

/** Gives the newest checkpoint at or before a generation. */
export type Earlier = (notAfter: bigint) => Promise<Snapshot>

/** Past this, the objects' common period is too long to wait for, and each cluster is followed for its own. */
const MAX_UNSPLIT_PERIOD = 120

interface Proof {
  readonly ships: Placed[]
  readonly background: Background
}

/** The rule of a world that tiles can follow. */
function tiledRule({ rule, strip }: World): LifeLikeRule | null {
  return rule.family === 'life-like' && !strip && backgroundOf(rule) !== 'alternating' ? rule : null
}

function prove(rule: LifeLikeRule, board: Tiles): Proof | null {
  const objects = hasObjects(rule) ? findObjects(rule, board) : []
  const all = objects.filter(({ form }) => form.kind === 'spaceship')
  const split = periodOfAll(objects) > MAX_UNSPLIT_PERIOD
  const tryWith = (ships: Placed[]): Proof | null => {
    const rest = withoutShips(board, ships)
    const background = rest && Background.of(rule, rest, split)
    return background && shipsFlyOn(rule, board, ships, background) ? { ships, background } : null
  }
  const proof = tryWith(all)
  if (proof) return proof
  // Ships may be a part of the background, as they are between a gun and an eater.
  const leaving = board.grid ? [] : leavingShips(board, all)
  return leaving.length < all.length ? tryWith(leaving) : null
}

/** Proves that a board has settled. Null means that it has not, or that the proof is beyond the limits in docs/census.md. */
export async function proveSettled(world: World, snapshot: Snapshot): Promise<Settled | null> {
  const [rule, { cells }] = [tiledRule(world), snapshot]
  if (!rule) {
    const period = await periodOf(world, snapshot)
    return period === null ? null : { period, spaceships: 0, empty: period === 1 && cells.root === 0 }
  }
  const proof = prove(rule, loadTiles(world, cells, originOf(world, cells)))
  if (!proof) return null
  const { ships, background } = proof
  return {
    period: background.period,
    spaceships: ships.length,
    empty: ships.length === 0 && background.isEmpty,
  }
}

/** The first generation, from `firstGeneration` on, at which the run that led to a settled snapshot had settled. */
export async function settledAt(
  world: World,
  snapshot: Snapshot,
  earlier: Earlier,
  firstGeneration: bigint,
): Promise<bigint> {
  const rule = tiledRule(world)
  const period = rule ? null : await periodOf(world, snapshot)
  if (period) return cycleStart(world, period, snapshot.generation, earlier, firstGeneration)
  const origin = originOf(world, snapshot.cells)
  const proof = rule && prove(rule, loadTiles(world, snapshot.cells, origin))
  if (!rule || !proof) throw new InputError(`The board has not settled by generation ${snapshot.generation}.`)

  // An earlier board had settled if it is the settled one run backwards.
  const { ships, background } = proof
  type Board = { generation: bigint; tiles: Tiles }
  const hadSettled = ({ tiles, generation }: Board): boolean => {
    const offset = generation - snapshot.generation
    const rest = withoutShips(tiles, ships, Number(offset))
    return rest !== null && background.becomes(rest, offset)
  }
  const load = ({ generation, cells }: Snapshot): Board => ({
    generation,
    tiles: loadTiles(world, cells, origin),
  })
  // A probe is never far beyond what is known to be unsettled, since the gap may be vast.
  let stride = 128n
  const probe = async (middle: bigint, before: Board): Promise<Board> => {
    const steps = minBig((stride *= 2n), middle - before.generation)
    const checkpoint = middle - before.generation > 64n ? await earlier(middle) : null
    if (checkpoint && checkpoint.generation > before.generation) return load(checkpoint)
    return {
      generation: before.generation + steps,
      tiles: new Simulation(rule, before.tiles).advance(Number(steps)).tiles,
    }
  }
  return firstHolding(
    firstGeneration,
    snapshot.generation,
    (notAfter) => earlier(notAfter).then(load),
    probe,
    hadSettled,
  )
}

export interface Settling extends Settled {
  readonly generation: bigint
}

/** How and since when a board has settled, or null if that cannot be proved. */
export async function findSettling(
  world: World,
  snapshot: Snapshot,
  earlier: Earlier,
  first: bigint,
): Promise<Settling | null> {
  const settled = await proveSettled(world, snapshot)
  return settled && { ...settled, generation: await settledAt(world, snapshot, earlier, first) }
}
