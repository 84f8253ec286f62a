// Guns and puffers: an engine that comes back, and a population that then grows by the same amount for ever.
import { type Cells, measure, translate } from '../../core/cells.ts'
import { differing } from '../../core/compare.ts'
import { expand, maxBig, rect } from '../../core/rect.ts'
import type { LifeLikeRule } from '../../core/rules/life-like.ts'
import { buildEngine } from '../../engines/catalogue.ts'
import { findObjects } from '../census/objects.ts'
import { withoutShips } from '../settling/flight.ts'
import { filterPoints } from '../tiles/cluster.ts'
import { lcm } from '../tiles/lcm.ts'
import { boundsOf, moved } from '../tiles/shape.ts'
import { Simulation } from '../tiles/simulation.ts'
import { cellsOf, type Points, Tiles } from '../tiles/tiles.ts'
import type { Recurrence } from './motion.ts'

/** Growth must have been steady for this many periods, and for the last quarter of the run. */
const STEADY_PERIODS = 4
/** A moving engine is looked for along these lines. */
const HEADINGS = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
  [1, 1],
  [1, -1],
  [-1, 1],
  [-1, -1],
]
/** Past this period, only speeds of so many cells in `SPEED_UNIT` generations are tried. Every known engine has one. */
const [MAX_ANY_SPEED_PERIOD, SPEED_UNIT] = [256, 420]
/** Longer periods are left to the engine, since a full census of a large gun takes seconds. */
const MAX_OBJECT_PERIOD = 8
/** The true period may be this many times the one that was seen, and holds this far around the engine. */
const [MAX_MULTIPLE, SURROUNDINGS] = [64, 128n]
/** A multiple of the period of nearly every known spaceship, and of all common ash. */
const COMMON_PERIODS = 10_080
/** Things on a collision course are taken to close by a cell in this many generations, or faster. */
const SLOWEST_APPROACH = 24
const MAX_LEAP_MS = 4000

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

/** Watches a run on the plane for its engine to come back. The engine is whatever a census leaves unexplained. */
export class EngineWatch {
  readonly since: number
  private readonly engine: Points

  constructor(
    private readonly rule: LifeLikeRule,
    private readonly run: Simulation,
  ) {
    this.since = run.generation
    this.engine = withoutShips(
      run.tiles,
      findObjects(rule, run.tiles, undefined, MAX_OBJECT_PERIOD),
    )!.points()
  }

  get isEmpty(): boolean {
    return this.engine.length === 0
  }

  /** Call after each step. With `anyHeading` it also looks for an oblique move, which takes much longer. */
  recurrence(anyHeading = false): Recurrence | null {
    const { engine, run } = this
    const period = run.generation - this.since
    if (this.isEmpty || period === 0) return null
    const isAt = (dx: number, dy: number): boolean => {
      for (let i = 0; i < engine.length; i += 2)
        if (!run.tiles.has(engine[i] + dx, engine[i + 1] + dy)) return false
      return true
    }
    if (isAt(0, 0)) return { period, dx: 0, dy: 0 }
    const unit = period > MAX_ANY_SPEED_PERIOD ? lcm(period, SPEED_UNIT) / SPEED_UNIT : 1
    for (let distance = unit; distance <= period; distance += unit)
      for (const [x, y] of HEADINGS)
        if (isAt(x * distance, y * distance)) return { period, dx: x * distance, dy: y * distance }
    const images = anyHeading ? moved(run.tiles.points(), -engine[0], -engine[1]) : []
    const [dx, dy] = filterPoints(
      images,
      (x, y) => Math.max(Math.abs(x), Math.abs(y)) <= period && isAt(x, y),
    )
    return dx === undefined ? null : { period, dx, dy }
  }

  /**
   * Given a recurrence that has just been seen: the true one, if the pattern grows for ever. HashLife leaps far enough for
   * any collision to have happened. There the engine must still recur, and two more such leaps must gain the same cells.
   */
  async confirm(seen: Recurrence): Promise<Recurrence | null> {
    const cells = cellsOf(this.run.tiles)
    const { width, height } = measure(cells).bounds!
    const horizon = SLOWEST_APPROACH * Number(maxBig(width, height))
    const leapFor = (period: number): number =>
      lcm(period, COMMON_PERIODS) * Math.ceil(horizon / lcm(period, COMMON_PERIODS))
    const box = boundsOf(this.engine)
    const [hashLife, deadline] = [
      await buildEngine({ rule: this.rule, grid: null }, 'hashlife'),
      performance.now() + MAX_LEAP_MS,
    ]
    let generation = 0n
    const advance = async (steps: number): Promise<boolean> => {
      for (const end = generation + BigInt(steps); generation < end && performance.now() < deadline;)
        generation = await hashLife.advance(end - generation, 50)
      return performance.now() < deadline
    }
    const surroundings = async (): Promise<Cells> => {
      const laps = Number(generation) / seen.period + 1
      const window = expand(
        rect(box.x + laps * seen.dx, box.y + laps * seen.dy, box.width, box.height),
        SURROUNDINGS,
      )
      return translate((await hashLife.read(window)).cells, -window.x, -window.y)
    }
    const population = async (): Promise<bigint> => (await hashLife.stats()).population
    try {
      await hashLife.load({ cells, generation })
      if (!(await advance(leapFor(seen.period)))) return null
      const there = await surroundings()
      for (
        let times = 1;
        times <= MAX_MULTIPLE && there.root !== 0 && (await advance(seen.period));
        times++
      ) {
        if (differing(there, await surroundings()).root !== 0) continue
        const found = { period: times * seen.period, dx: times * seen.dx, dy: times * seen.dy }
        const counts = [await population()]
        while (counts.length < 3 && (await advance(leapFor(found.period)))) counts.push(await population())
        return counts[1] > counts[0] && counts[2] === 2n * counts[1] - counts[0] ? found : null
      }
      return null
    } finally {
      hashLife.dispose()
    }
  }
}

/** How the engine of a board recurs, if it does so from now on within `maxPeriod` generations, and the board grows for ever. */
export async function steadyGrowth(
  rule: LifeLikeRule,
  board: Tiles,
  maxPeriod: number,
): Promise<Recurrence | null> {
  const run = new Simulation(rule, board)
  const watch = new EngineWatch(rule, run)
  while (run.generation < maxPeriod && !watch.isEmpty) {
    run.step()
    const seen = watch.recurrence()
    if (seen) return watch.confirm(seen)
  }
  return null
}
