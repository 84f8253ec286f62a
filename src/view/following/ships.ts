// Finds the spaceship at a place, for the camera to follow.
import { identify } from '../../analysis/census/identify.ts'
import { hasObjects } from '../../analysis/census/census-rule.ts'
import { takeCluster } from '../../analysis/tiles/cluster.ts'
import { boundsOf } from '../../analysis/tiles/shape.ts'
import { Tiles } from '../../analysis/tiles/tiles.ts'
import { mod } from '../../core/bits.ts'
import { withoutHistory } from '../../core/pattern.ts'
import { forEachCell, NO_CELLS } from '../../core/cells.ts'
import { expand, rect } from '../../core/rect.ts'
import type { Moment } from '../../document/timeline.ts'
import type { Cell, Point } from '../camera.ts'
import type { Run } from '../../session/run.ts'

/** How far around the place is read, and the most that is tried as a spaceship. */
const [RADIUS, MAX_CELLS, MAX_PERIOD] = [64, 400, 48]

export interface Ship {
  readonly seen: Moment
  /** The middle of it then, and the longer side of its box. */
  readonly cell: Cell
  readonly side: number
  /** How far it is from there some generations later, round a torus if need be, and then `more` on. */
  moveAfter(generations: number, more?: number): Point
}

/** The spaceship with a cell within `reach` of a place, or of where a known ship should be by now. */
export async function shipNear(run: Run, where: Cell | Ship, reach: number): Promise<Ship | null> {
  const seen = run.moment
  const { world } = seen.origin
  const { rule, grid } = withoutHistory({ ...world, cells: NO_CELLS, generation: 0n })
  if (!hasObjects(rule)) return null
  const [centre, within] =
    'seen' in where ? [placeOf(where, seen.generation), reach + where.side / 2] : [where, reach]
  const window = expand(rect(centre.x, centre.y, 1, 1), BigInt(RADIUS))
  const [tiles, near] = [new Tiles(null), [] as [number, number, number][]]
  forEachCell(withoutHistory(await run.read(window)).cells, window, (x, y) => {
    const distance = Math.hypot(x - RADIUS, y - RADIUS)
    tiles.add(x, y)
    if (distance <= within + 0.5) near.push([distance, x, y])
  })
  const [nearest] = near.sort((a, b) => a[0] - b[0])
  const cluster = nearest && takeCluster(tiles, nearest[1], nearest[2], 2)
  const found = cluster && cluster.length <= 2 * MAX_CELLS ? identify(rule, cluster, MAX_PERIOD) : null
  const form = found?.find((object) => object.form.kind === 'spaceship')?.form
  if (!cluster || !form) {
    // Half of a known ship may be across a seam for now.
    const isAtSeam =
      grid &&
      [centre.x, centre.y].some(
        (at, i) => Math.abs(Number(at)) > [grid.width, grid.height][i] / 2 - within - 2,
      )
    return 'seen' in where && isAtSeam && grid.edges === 'torus' ? where : null
  }

  const box = boundsOf(cluster)
  const cell = {
    x: window.x + BigInt(box.x + (box.width >> 1)),
    y: window.y + BigInt(box.y + (box.height >> 1)),
  }
  const wrapped = (from: bigint, by: number, length = 0): number =>
    grid?.edges === 'torus'
      ? mod(Number(from) + by + (length >> 1), length) - (length >> 1) - Number(from)
      : by
  const [vx, vy] = [form.dx / form.period, form.dy / form.period]
  return {
    seen,
    cell,
    side: Math.max(box.width, box.height),
    moveAfter: (generations, more = 0) => ({
      x: wrapped(cell.x, 0.5 + vx * generations, grid?.width) + vx * more,
      y: wrapped(cell.y, 0.5 + vy * generations, grid?.height) + vy * more,
    }),
  }
}

function placeOf(ship: Ship, generation: bigint): Cell {
  const { x, y } = ship.moveAfter(Number(generation - ship.seen.generation))
  return { x: ship.cell.x + BigInt(Math.floor(x)), y: ship.cell.y + BigInt(Math.floor(y)) }
}
