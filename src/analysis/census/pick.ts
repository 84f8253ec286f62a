// The cells that somebody means by a census's box, or by a click.
import type { Cells } from '../../core/cells.ts'
import type { Place, Rect } from '../../core/rect.ts'
import type { World } from '../../core/rule.ts'
import { filterPoints, takeCluster } from '../tiles/cluster.ts'
import { Envelope } from '../tiles/envelope.ts'
import { within } from '../tiles/shape.ts'
import { cellsOf, loadTiles, originOf, type Points, Tiles } from '../tiles/tiles.ts'
import { censusRule } from './census-rule.ts'
import { boxAround, cellsAfter, identify, type Placed } from './identify.ts'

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

/** The cells of an object, or of the activity that a live cell is part of. Null if that goes on and on. */
export function pickCells(world: World, cells: Cells, target: Boxed | Place): Cells | null {
  const origin = originOf(world, cells)
  const board = loadTiles(world, cells, origin)
  const object = 'box' in target ? takeObject(world, board, origin, target) : undefined
  if ('box' in target) return object ? cellsOf(Tiles.of(cellsAfter(object, 0)), origin) : null
  const envelope = new Envelope(censusRule(world), board).until(LOOK_AHEAD)
  const cluster = takeCluster(envelope, Number(target.x - origin.x), Number(target.y - origin.y), 2)
  return cluster && cellsOf(Tiles.of(filterPoints(cluster, (x, y) => board.has(x, y))), origin)
}
