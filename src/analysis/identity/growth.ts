// Guns and puffers: patterns whose population grows by the same amount in every period.
import type { LifeLikeRule } from '../../core/rules/life-like.ts'
import { findObjects } from '../census/objects.ts'
import { withoutShips } from '../settling/flight.ts'
import { filterPoints } from '../tiles/cluster.ts'
import { boundsOf, within } from '../tiles/shape.ts'
import { Simulation } from '../tiles/simulation.ts'
import type { Points, Tiles } from '../tiles/tiles.ts'
import type { Recurrence } from './motion.ts'

/** Growth must have been steady for this many periods, and for the last quarter of the run. */
const STEADY_PERIODS = 4
/** The population may repeat this many times within the true period, as when a gun has several barrels. */
const MAX_BARRELS = 4

/** The shortest period in which the latest populations have grown steadily, or null if they have not. */
export function growthPeriod(populations: readonly number[]): number | null {
  const last = populations.length - 1
  for (let period = 1; (STEADY_PERIODS + 1) * period <= last; period++) {
    const gain = populations[last] - populations[last - period]
    const from = last - Math.max(STEADY_PERIODS * period, last >> 2)
    let at = last
    while (at >= from && populations[at] - populations[at - period] === gain) at--
    if (gain > 0 && at < from) return period
  }
  return null
}

/** How the engine of a steadily growing board recurs. The engine is whatever a census leaves unexplained. */
export function engineOf(rule: LifeLikeRule, board: Tiles, growth: number): Recurrence | null {
  const run = new Simulation(rule, board)
  const unexplained = (): Points => withoutShips(run.tiles, findObjects(rule, run.tiles))!.points()
  let engine = unexplained()
  // Some guns are only still lifes and gliders for most of their period.
  while (engine.length === 0 && run.generation < growth) engine = (run.advance(4), unexplained())
  if (engine.length === 0) return null
  const [start, place] = [run.tiles.clone(), boundsOf(engine)]
  const cells = filterPoints(start.points(), within(place))
  /** Whether the engine's box, moved, holds on a board what it did at the start. */
  const recurs = (later: Tiles, dx: number, dy: number): boolean =>
    filterPoints(later.points(), within({ ...place, x: place.x + dx, y: place.y + dy })).length ===
      cells.length && filterPoints(cells, (x, y) => later.has(x + dx, y + dy)).length === cells.length

  for (let longest = growth; longest <= MAX_BARRELS * growth; longest += growth) {
    run.advance(growth)
    const now = boundsOf(unexplained())
    if (!Number.isFinite(now.x) || !recurs(run.tiles, now.x - place.x, now.y - place.y)) continue
    // What it leaves behind may have periods of its own, so the engine's can be shorter than the population's.
    for (const trial = new Simulation(rule, start).advance(1); ; trial.step()) {
      const period = trial.generation
      const [dx, dy] = [now.x - place.x, now.y - place.y].map((shift) => (shift * period) / longest)
      if ([longest / period, dx, dy].every(Number.isInteger) && recurs(trial.tiles, dx, dy))
        return { period, dx, dy }
    }
  }
  return null
}
