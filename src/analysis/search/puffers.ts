// A soup that never settles because it has made a puffer, such as a switch engine.
import { md5 } from '@noble/hashes/legacy.js'
import { bytesToHex } from '@noble/hashes/utils.js'
import type { Snapshot } from '../../core/engine.ts'
import { type Rect, rect } from '../../core/rect.ts'
import type { LifeLikeRule } from '../../core/rules/life-like.ts'
import type { Ash } from '../census/census.ts'
import { standsOn } from '../census/identify.ts'
import { findObjects } from '../census/objects.ts'
import { canonicalForm } from '../census/wechsler.ts'
import { growthPeriod, steadyGrowth } from '../identity/growth.ts'
import { withoutShips } from '../settling/flight.ts'
import { boundsOf, symmetriesOf } from '../tiles/shape.ts'
import { Simulation } from '../tiles/simulation.ts'
import { loadTiles, originOf } from '../tiles/tiles.ts'

const MAX_PERIOD = 1152

export interface Puffer {
  readonly apgcode: string
  /** Its engine, in the extended Wechsler format, and where that is. */
  readonly specimen: string
  readonly box: Rect
}

/** If a board on the plane grows steadily from one engine: that, and the ash that it did not make. */
export async function findPuffer(
  rule: LifeLikeRule,
  { cells, generation }: Snapshot,
): Promise<(Ash & { puffer: Puffer }) | null> {
  const world = { rule, grid: null }
  const origin = originOf(world, cells)
  const board = loadTiles(world, cells, origin)
  const growth = await steadyGrowth(rule, board, MAX_PERIOD)
  if (!growth) return null
  const { period, dx, dy } = growth
  const all = findObjects(rule, board)
  const engine = withoutShips(board, all)!.points()
  // What the puffer makes, it makes again in each period, that much further on.
  const run = new Simulation(rule, board)
  const later = [1, 2].map(() => run.advance(period).tiles.clone())
  const objects = all.filter(({ form, x, y }) =>
    later.some((tiles, i) => !standsOn(tiles, { form, x: x + (i + 1) * dx, y: y + (i + 1) * dy }, 0)),
  )
  // Ash that is still to be disturbed cannot be counted yet.
  const future = run.advance(MAX_PERIOD).tiles
  if (engine.length === 0 || objects.some((object) => !standsOn(future, object, run.generation))) return null
  const apgcode = growthCode(new Simulation(rule, withoutShips(board, objects)!), period)
  if (!apgcode) return null
  const { x, y, width, height } = boundsOf(engine)
  const box = rect(origin.x + BigInt(x), origin.y + BigInt(y), width, height)
  const specimen = canonicalForm([engine], symmetriesOf(rule)).code
  return { generation, origin, objects, unsettledCells: 0, puffer: { apgcode, specimen, box } }
}

/** apgsearch names linear growth by the period of its population, its gain, and a hash of two moments of its changes. */
function growthCode(run: Simulation, enginePeriod: number): string | null {
  const populations = Array.from({ length: 6 * enginePeriod }, () => run.advance(1).population)
  const period = growthPeriod(populations)
  if (period === null) return null
  const changes = Array.from({ length: period }, (_, i) => populations.at(-1 - i)! - populations.at(-2 - i)!)
  const [gain, ...moments] = [1, 2, 3].map((power) =>
    changes.reduce((sum, change) => sum + change ** power, 0),
  )
  return `yl${period}_1_${gain}_${bytesToHex(md5(new TextEncoder().encode(moments.join('#'))))}`
}
