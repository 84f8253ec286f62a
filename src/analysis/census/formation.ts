import type { Snapshot } from '../../core/engine.ts'
import { InputError } from '../../core/errors.ts'
import { type Rect, rect } from '../../core/rect.ts'
import type { World } from '../../core/rule.ts'
import { bisect } from '../bisect.ts'
import { fold } from '../tiles/cover.ts'
import { Simulation } from '../tiles/simulation.ts'
import { loadTiles, originOf, type Tiles } from '../tiles/tiles.ts'
import { censusRule } from './census-rule.ts'
import { standsOn } from './identify.ts'
import { type Boxed, takeObject } from './pick.ts'

export interface Formation {
  readonly generation: bigint
  /** About where the object was then. */
  readonly box: Rect
}

/** A gap this short is stepped through here, which is quicker than more replays. */
const SHORT_GAP = 64n

/**
 * The generation since which an object has stood in place, or flown, with nothing touching it. `object` is from
 * a census at generation `now`. `cellsAt` gives the whole board, and is called about log₂((now − first) / 64) + 2 times.
 *
 * If the same object stood in the same place once before, bisection may find when that one formed.
 */
export async function formedAt(
  object: Boxed,
  world: World,
  now: bigint,
  first: bigint,
  cellsAt: (generation: bigint) => Promise<Snapshot>,
): Promise<Formation> {
  const { cells } = await cellsAt(now)
  const origin = originOf(world, cells)
  const placed = takeObject(world, loadTiles(world, cells, origin), origin, object)
  if (!placed) throw new InputError(`No such object is in that place at generation ${now}.`)
  const { kind, period, dx, dy } = placed.form

  const boardAt = async (generation: bigint): Promise<Tiles> =>
    loadTiles(world, (await cellsAt(generation)).cells, origin)
  const stands = (board: Tiles, generation: bigint): boolean =>
    standsOn(
      board,
      placed,
      Number(kind === 'spaceship' ? generation - now : (generation - now) % BigInt(period)),
    )

  const [{ generation: absent, tiles: before }, present] = await bisect<{
    generation: bigint
    tiles?: Tiles
  }>(
    { generation: first },
    now,
    async (generation) => ({ generation, tiles: await boardAt(generation) }),
    ({ tiles, generation }) => stands(tiles!, generation),
    SHORT_GAP,
  )
  let since = absent
  const run = new Simulation(censusRule(world), before ?? (await boardAt(first)))
  for (let generation = absent; generation < present; generation++, run.step()) {
    if (!stands(run.tiles, generation)) since = generation + 1n
  }
  const { box } = object
  const laps = Math.round(Number(since - now) / period)
  const back = [Number(box.x - origin.x) + laps * dx, Number(box.y - origin.y) + laps * dy]
  const [x, y] = (world.grid && kind === 'spaceship' && fold(world.grid, back[0], back[1])) || back
  return { generation: since, box: rect(origin.x + BigInt(x), origin.y + BigInt(y), box.width, box.height) }
}
