// Runs a pattern a generation at a time, until it comes back, settles or grows steadily. docs/lab.md gives the limits.
import { mod } from '../../core/bits.ts'
import { type Cells, measure, translate } from '../../core/cells.ts'
import { differing } from '../../core/compare.ts'
import type { Snapshot } from '../../core/engine.ts'
import type { World } from '../../core/rule.ts'
import { backgroundPeriod } from '../../core/rules/background.ts'
import { hasObjects } from '../census/census-rule.ts'
import { findAsh } from '../census/census.ts'
import { cellsAfter } from '../census/identify.ts'
import { SettlingFilter } from '../settling/settling-filter.ts'
import { proveSettled, settledAt } from '../settling/settling.ts'
import { Simulation } from '../tiles/simulation.ts'
import { cellsOf, loadTiles, originOf, Tiles } from '../tiles/tiles.ts'
import { cycleFacts } from './cycle-facts.ts'
import { EngineWatch, growthPeriod, steadyGrowth } from './growth.ts'
import type { Identity } from './identity.ts'
import { motionOf, type Recurrence } from './motion.ts'
import { withWalk } from './walk.ts'

const MAX_GENERATIONS = 100_000
/** About twenty seconds' worth, and what a failed proof counts for. */
const [MAX_WORK, PROOF_WORK] = [2 ** 24, 2 ** 20]
/** Counts for the screen are this far apart, so that the common periods all show one population. */
const SCREEN_GAP = 24
/** An engine is looked for afresh at each doubling from the first of these. Where none can be looked for, steady growth at the second is the answer. */
const [FIRST_DOUBLING, LATE_DOUBLING] = [128, 4096]
/** A pattern that has grown by this factor at each of three doublings will not settle, and gets only this much work. */
const [RUNAWAY_GROWTH, RUNAWAY_WORK] = [1.3, 2 ** 21]
/** Cells on a finite board are tried on the plane if there are no more than this, for an engine of up to this period. */
const [MAX_LIFTED_CELLS, MAX_LIFTED_PERIOD] = [40_000, 2048]
const CHECKPOINT_GAP = 1024

export async function examine(
  world: World,
  start: Snapshot,
  onProgress?: (share: number) => void,
): Promise<Identity> {
  const { rule, grid } = world
  if (!grid || !hasObjects(rule) || measure(start.cells).population > MAX_LIFTED_CELLS)
    return follow(world, start, onProgress)
  // A lone object, a gun or a puffer is itself on a finite board too, whatever the edges will do to it.
  const { objects, unsettledCells } = findAsh(world, start)
  if (objects.length === 1 && unsettledCells === 0)
    return follow({ rule, grid: null }, { ...start, cells: cellsOf(Tiles.of(cellsAfter(objects[0], 0))) })
  const growth =
    unsettledCells > 0 && (await steadyGrowth(rule, lifted(world, start.cells), MAX_LIFTED_PERIOD))
  return growth ? growing(growth) : follow(world, start, onProgress)
}

/** A finite board's cells on the plane. A torus is cut where its gaps are widest. */
function lifted(world: World, cells: Cells): Tiles {
  const points = loadTiles(world, cells, originOf(world, cells)).points()
  const { width, height, edges, shift } = world.grid!
  if (edges !== 'torus' || shift !== 0) return Tiles.of(points)
  const cuts = [width, height].map((side, axis) => {
    const used = [...new Set(points.filter((_, i) => i % 2 === axis))].sort((a, b) => a - b)
    const gaps = used.map((at, i) => mod(at - used.at(i - 1)!, side))
    return used[gaps.indexOf(Math.max(...gaps))]
  })
  return Tiles.of(points.map((at, i) => mod(at - cuts[i & 1], i & 1 ? height : width)))
}

function growing({ period, dx, dy }: Recurrence): Identity {
  return { kind: dx === 0 && dy === 0 ? 'gun' : 'puffer', ...motionOf({ period, dx, dy }) }
}

function follow(world: World, start: Snapshot, onProgress?: (share: number) => void): Promise<Identity> {
  return withWalk(world, start, async (walk) => {
    const populations = [walk.population]
    const screen = new SettlingFilter()
    // The start, and the two latest.
    const checkpoints = [start]
    const stride = backgroundPeriod(world.rule)
    const snapshot = async (): Promise<Snapshot> => ({
      generation: start.generation + BigInt(populations.length - 1),
      cells: await walk.read(),
    })

    const { rule } = world
    const run = !world.grid && walk instanceof Simulation ? walk : null
    const watch = (): EngineWatch[] => (run && hasObjects(rule) ? [new EngineWatch(rule, run)] : [])
    let [watches, steadyPeriod] = [watch(), null as number | null]
    /** On the plane, the age at which the whole board first had each digest. */
    const ages = new Map<number, number>()
    let [age, proofs, share] = [0, 0, 0]
    while (share < 1) {
      await walk.step()
      age = populations.push(walk.population) - 1
      if (walk.population === populations[0] && age % stride === 0) {
        const shift = shiftBetween(start.cells, await walk.read())
        // What has come in again across a seam seems to have outrun light.
        const isTrue = shift && Math.max(Math.abs(shift.dx), Math.abs(shift.dy)) <= age * world.rule.range
        if (isTrue) return cycleFacts(world, walk, { period: age, ...shift })
      }
      const lifespan = run && run.population > 0 ? ages.get(run.digest) : undefined
      if (
        run &&
        lifespan &&
        new Simulation(run.rule, run.tiles).advance(age - lifespan).tiles.equals(run.tiles)
      )
        return fate('methuselah', populations, lifespan, age - lifespan)
      if (run) ages.set(run.digest, age)
      if (age % SCREEN_GAP === 0 && screen.add(BigInt(age), BigInt(walk.population))) {
        const proven = await fateOf(world, await snapshot(), checkpoints, populations)
        if (proven) return proven
        proofs++
      }
      for (const each of watches) {
        const seen = each.recurrence(age - each.since === steadyPeriod)
        if (!seen) continue
        const growth = await each.confirm(seen)
        if (growth) return growing(growth)
        watches = []
        break
      }
      if (age >= FIRST_DOUBLING && (age & (age - 1)) === 0) {
        steadyPeriod = growthPeriod(populations)
        if (steadyPeriod && age >= LATE_DOUBLING && !run) break
        watches.push(...watch())
      }
      const isRunaway = [1, 2, 4].every(
        (part) =>
          populations[Math.floor(age / part)] > RUNAWAY_GROWTH * populations[Math.floor(age / part / 2)],
      )
      if ((isRunaway || steadyPeriod) && walk.work > RUNAWAY_WORK) break
      const percent = Math.floor(100 * share)
      share = Math.max(age / MAX_GENERATIONS, (walk.work + proofs * PROOF_WORK) / MAX_WORK)
      if (100 * share >= percent + 1) onProgress?.(Math.min(1, share))
      if (age % CHECKPOINT_GAP !== 0) continue
      checkpoints.splice(1, checkpoints.length - 2)
      checkpoints.push(await snapshot())
    }
    return { kind: 'unknown', period: steadyPeriod ?? undefined, followed: age }
  })
}

/** How far some cells have moved, if they are the same cells. */
function shiftBetween(before: Cells, after: Cells): { dx: number; dy: number } | null {
  const [from, to] = [measure(before).bounds, measure(after).bounds]
  if (!from || !to || from.width !== to.width || from.height !== to.height) return null
  const [dx, dy] = [to.x - from.x, to.y - from.y]
  return differing(after, translate(before, dx, dy)).root === 0 ? { dx: Number(dx), dy: Number(dy) } : null
}

async function fateOf(
  world: World,
  now: Snapshot,
  checkpoints: Snapshot[],
  populations: number[],
): Promise<Identity | null> {
  const settled = await proveSettled(world, now)
  if (!settled) return null
  const [{ generation: first }] = checkpoints
  const earlier = async (notAfter: bigint): Promise<Snapshot> =>
    checkpoints.findLast(({ generation }) => generation <= notAfter)!
  const lifespan = Number((await settledAt(world, now, earlier, first)) - first)
  // An oscillator of a long period can be proved settled before it has been seen to come back.
  if (lifespan === 0 && !settled.empty && settled.spaceships === 0 && settled.period >= populations.length)
    return null
  if (lifespan === 0 && !settled.empty) return { kind: 'several objects' }
  return settled.empty
    ? fate('dies', populations, lifespan)
    : fate('methuselah', populations, lifespan, settled.period)
}

function fate(
  kind: 'methuselah' | 'dies',
  populations: number[],
  lifespan: number,
  period?: number,
): Identity {
  return {
    kind,
    ...(period && { period }),
    lifespan,
    peakPopulation: populations.slice(0, lifespan + 1).reduce((a, b) => Math.max(a, b)),
    finalPopulation: populations[lifespan],
  }
}
