// Whether spaceships will fly on for ever past a periodic background, and past each other.
import { TILE } from '../../core/cells.ts'
import type { Area } from '../../core/rect.ts'
import type { LifeLikeRule } from '../../core/rules/life-like.ts'
import { cellsAfter, periodOfAll, type Placed } from '../census/identify.ts'
import type { Background } from './background.ts'
import { boundsOf } from '../tiles/shape.ts'
import { Simulation } from '../tiles/simulation.ts'
import type { Tiles } from '../tiles/tiles.ts'

/** The tile steps spent on following ships while all goes as foreseen, which is several seconds' worth. */
const MAX_FLIGHT_WORK = 2 ** 22

/** A box that moves steadily, in cells a generation. Things whose boxes do not overlap cannot affect each other. */
export interface Course extends Area {
  readonly vx: number
  readonly vy: number
}

export function standing({ x, y, width, height }: Area): Course {
  return { x, y, width, height, vx: 0, vy: 0 }
}

export function courseOf({ form: { envelope, dx, dy, period }, x, y }: Placed): Course {
  // The ship is up to one period's travel ahead of or behind the steady motion.
  const margin = 2 + Math.max(Math.abs(dx), Math.abs(dy))
  return {
    x: x + envelope.x - margin,
    y: y + envelope.y - margin,
    width: envelope.width + 2 * margin,
    height: envelope.height + 2 * margin,
    vx: dx / period,
    vy: dy / period,
  }
}

function groundOf({ layers }: Background): Course | null {
  const places = layers.flatMap(({ tiles }) =>
    tiles.columns.flatMap((column, i) => (i > 0 ? [column, tiles.rows[i]] : [])),
  )
  if (places.length === 0) return null
  const { x, y, width, height } = boundsOf(places)
  return { x: x * TILE, y: y * TILE, width: width * TILE, height: height * TILE, vx: 0, vy: 0 }
}

/** The generation after which two boxes never meet again: -1 if they never do, and 0 if they travel together. */
export function lastMeeting(a: Course, b: Course): number {
  let from = 0
  let to = Infinity
  for (let axis = 0; axis < 2; axis++) {
    const low = axis === 0 ? b.x - a.x - a.width : b.y - a.y - a.height
    const high = axis === 0 ? b.x + b.width - a.x : b.y + b.height - a.y
    const speed = axis === 0 ? a.vx - b.vx : a.vy - b.vy
    if (speed === 0 && (low > 0 || high < 0)) return -1
    if (speed === 0) continue
    from = Math.max(from, Math.min(low / speed, high / speed))
    to = Math.min(to, Math.max(low / speed, high / speed))
  }
  return from > to ? -1 : to === Infinity ? 0 : Math.ceil(to)
}

/** A copy of the board without some ships, as they are after `generations`, or null if one of them is not there. */
export function withoutShips(board: Tiles, ships: Placed[], generations = 0): Tiles | null {
  const rest = board.clone()
  for (const ship of ships) {
    const points = cellsAfter(ship, generations)
    for (let i = 0; i < points.length; i += 2) if (!rest.take(points[i], points[i + 1])) return null
  }
  return rest
}

/** On the plane, the ships that will not come near any of the other cells. */
export function leavingShips(board: Tiles, ships: Placed[]): Placed[] {
  const rest = withoutShips(board, ships)?.points() ?? []
  const ground = standing(boundsOf(rest))
  return ships.filter((ship) => rest.length === 0 || lastMeeting(courseOf(ship), ground) < 0)
}

/** `background` is what the board does without the ships. False also means that it could not be shown in time. */
export function shipsFlyOn(
  rule: LifeLikeRule,
  board: Tiles,
  ships: Placed[],
  background: Background,
): boolean {
  if (ships.length === 0) return true
  if (!board.grid) return escape(rule, board, ships, background)
  if (board.grid.edges === 'dead') return false

  // With nothing else on a torus, ships that keep station need not be followed all the way round.
  const [lead, ...others] = ships.map(courseOf)
  const convoy = others.every(({ vx, vy }) => vx === lead.vx && vy === lead.vy)
  if (convoy && board.grid.edges === 'torus' && background.isEmpty) {
    return flyUntil(rule, board, ships, background, periodOfAll(ships))
  }
  const run = new Simulation(rule, board)
  const start = run.digest
  while (stepsAsForeseen(run, ships, background))
    if (run.digest === start && run.tiles.equals(board)) return true
  return false
}

/** On the plane every encounter ends, so it is enough to follow the ships that have one until the last is over. */
function escape(rule: LifeLikeRule, board: Tiles, ships: Placed[], background: Background): boolean {
  const ground = groundOf(background)
  const courses = [...ships.map(courseOf), ...(ground ? [ground] : [])]
  const meets = courses.map(() => false)
  let last = 0
  for (let i = 0; i < ships.length; i++) {
    for (let j = i + 1; j < courses.length; j++) {
      const end = lastMeeting(courses[i], courses[j])
      if (end < 0) continue
      meets[i] = meets[j] = true
      last = Math.max(last, end)
    }
  }
  const [followed, free] = [true, false].map((wanted) => ships.filter((_, i) => meets[i] === wanted))
  if (followed.length === 0) return true
  const near = withoutShips(board, free)
  const end = last + periodOfAll(followed)
  return near !== null && end < MAX_FLIGHT_WORK && flyUntil(rule, near, followed, background, end)
}

function flyUntil(
  rule: LifeLikeRule,
  board: Tiles,
  ships: Placed[],
  background: Background,
  end: number,
): boolean {
  const run = new Simulation(rule, board)
  while (run.generation < end) if (!stepsAsForeseen(run, ships, background)) return false
  const rest = withoutShips(run.tiles, ships, end)
  return rest !== null && background.becomes(rest, BigInt(end))
}

/** Takes a step, and checks the population against that of the ships and the background, each on its own. */
function stepsAsForeseen(run: Simulation, ships: Placed[], background: Background): boolean {
  run.step()
  let expected = background.populationAfter(run.generation)
  for (const { form } of ships) expected += form.phases[run.generation % form.period].length / 2
  return run.population === expected && run.work < MAX_FLIGHT_WORK
}
