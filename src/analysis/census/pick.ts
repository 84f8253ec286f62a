// The cells that somebody means by a census's box, or by a click.
import type { Cells } from '../../core/cells.ts'
import type { Place, Rect } from '../../core/rect.ts'
import type { World } from '../../core/rule.ts'
import type { LifeLikeRule } from '../../core/rules/life-like.ts'
import { filterPoints, takeCluster } from '../tiles/cluster.ts'
import { Envelope } from '../tiles/envelope.ts'
import { within } from '../tiles/shape.ts'
import { Simulation } from '../tiles/simulation.ts'
import { cellsOf, loadTiles, originOf, type Points, Tiles } from '../tiles/tiles.ts'
import { censusRule } from './census-rule.ts'
import { boxAround, cellsAfter, identify, type Placed, standsOn } from './identify.ts'

/** Long enough for the parts of a gun to have met. */
const LOOK_AHEAD = 128

/** An object as a census gives it. */
export interface Boxed {
  readonly box: Rect
  readonly period: number
}

/** The object with exactly this box, on a board whose (0, 0) is `origin`. Its cells are taken from `board`. */
export function takeObject(
  world: World,
  board: Tiles,
  origin: Place,
  { box, period }: Boxed,
): Placed | undefined {
  const [left, top, width, height] = [box.x - origin.x, box.y - origin.y, box.width, box.height].map(Number)
  const inBox = within({ x: left, y: top, width, height })
  const cells: Points = []
  for (let y = top; y < top + height; y++) {
    for (let x = left; x < left + width; x++) {
      const island = board.has(x, y) ? takeCluster(board, x, y, 1) : null
      // A neighbour may reach into a corner of the box.
      if (island && filterPoints(island, inBox).length === island.length) cells.push(...island)
    }
  }
  return identify(censusRule(world), cells, 256)?.find((found) => {
    const size = boxAround(found)
    return found.form.period === period && size.width === width && size.height === height
  })
}

/** The cells of an object, or of the activity that it or a live cell is part of. Null if that goes on and on. */
export function pickCells(world: World, cells: Cells, target: Boxed | Place): Cells | null {
  const [rule, origin] = [censusRule(world), originOf(world, cells)]
  const board = loadTiles(world, cells, origin)
  const object = 'box' in target ? takeObject(world, board.clone(), origin, target) : undefined
  if (object && !isWorkingPart(rule, board, object)) return cellsOf(Tiles.of(cellsAfter(object, 0)), origin)
  if ('box' in target && !object) return null
  const [x, y] =
    'box' in target ? cellsAfter(object!, 0) : [target.x - origin.x, target.y - origin.y].map(Number)
  const cluster = takeCluster(new Envelope(rule, board).until(LOOK_AHEAD), x, y, 2)
  return cluster && cellsOf(Tiles.of(filterPoints(cluster, (u, v) => board.has(u, v))), origin)
}

/** Whether an object is disturbed and recovers, twice, as the blocks of a gun do. */
function isWorkingPart(rule: LifeLikeRule, board: Tiles, object: Placed): boolean {
  const run = new Simulation(rule, board)
  let changes = 0
  while (run.generation < 2 * LOOK_AHEAD && changes < 4)
    if (standsOn(run.advance(1).tiles, object, run.generation) === (changes % 2 === 1)) changes++
  return changes === 4
}
