import type { Snapshot } from '../../core/engine.ts'
import { InputError } from '../../core/errors.ts'
import type { Area, Rect } from '../../core/rect.ts'
import { censusRule } from './census.ts'
import type { World } from '../../core/rule.ts'
import type { LifeLikeRule } from '../../core/rules/life-like.ts'
import { filterPoints, takeCluster } from '../tiles/cluster.ts'
import { boxAround, identify, type Placed, standsOn } from './identify.ts'
import { Simulation } from '../tiles/simulation.ts'
import { loadTiles, originOf, type Points, type Tiles } from '../tiles/tiles.ts'

/** A gap this short is stepped through here, which is quicker than more replays. */
const SHORT_GAP = 64n

/**
 * The generation since which a still life or oscillator has stood in place, with nothing touching it. `object` is from
 * a census at generation `now`. `cellsAt` gives the whole board, and is called about log₂((now − first) / 64) + 2 times.
 *
 * If the same object stood in the same place once before, bisection may find when that one formed.
 */
export async function formedAt(
  object: { readonly box: Rect; readonly period: number },
  world: World,
  now: bigint,
  first: bigint,
  cellsAt: (generation: bigint) => Promise<Snapshot>,
): Promise<bigint> {
  const { box, period } = object
  const { cells } = await cellsAt(now)
  const origin = originOf(world, cells)
  const [x, y, width, height] = [box.x - origin.x, box.y - origin.y, box.width, box.height].map(Number)
  const placed = objectIn(censusRule(world), loadTiles(world, cells, origin), { x, y, width, height }, period)
  if (!placed) throw new InputError(`No still life or oscillator is in that place at generation ${now}.`)

  const boardAt = async (generation: bigint): Promise<Tiles> =>
    loadTiles(world, (await cellsAt(generation)).cells, origin)
  const stands = (board: Tiles, generation: bigint): boolean =>
    standsOn(board, placed, Number((generation - now) % BigInt(period)))

  let [absent, present] = [first, now]
  let before: Tiles | undefined
  while (present - absent > SHORT_GAP) {
    const middle = (absent + present) / 2n
    const board = await boardAt(middle)
    if (stands(board, middle)) present = middle
    else [absent, before] = [middle, board]
  }
  let since = absent
  const run = new Simulation(censusRule(world), before ?? (await boardAt(first)))
  for (let generation = absent; generation < present; generation++, run.step()) {
    if (!stands(run.tiles, generation)) since = generation + 1n
  }
  return since
}

/** The object with exactly this box. Its cells are taken from `board`. */
function objectIn(rule: LifeLikeRule, board: Tiles, box: Area, period: number): Placed | undefined {
  const inBox = (x: number, y: number): boolean =>
    x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height
  const cells: Points = []
  for (let y = box.y; y < box.y + box.height; y++) {
    for (let x = box.x; x < box.x + box.width; x++) {
      const island = board.has(x, y) ? takeCluster(board, x, y, 1) : null
      // A neighbour may reach into a corner of the box.
      if (island && filterPoints(island, inBox).length === island.length) cells.push(...island)
    }
  }
  return identify(rule, cells, 256)?.find((found) => {
    const { width, height } = boxAround(found)
    return (
      found.form.kind !== 'spaceship' &&
      found.form.period === period &&
      width === box.width &&
      height === box.height
    )
  })
}
