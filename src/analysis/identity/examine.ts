// Runs a pattern a generation at a time, until it comes back, settles or grows steadily. docs/lab.md gives the limits.
import { type Cells, measure, translate } from '../../core/cells.ts'
import { differing } from '../../core/compare.ts'
import type { Snapshot } from '../../core/engine.ts'
import { hasB0, type World } from '../../core/rule.ts'
import { hasObjects } from '../census/census-rule.ts'
import { findAsh } from '../census/census.ts'
import { cellsAfter } from '../census/identify.ts'
import { SettleScreen } from '../settling/settle-screen.ts'
import { proveSettled, settledAt } from '../settling/settling.ts'
import { cellsOf, loadTiles, originOf, Tiles } from '../tiles/tiles.ts'
import { cycleFacts } from './cycle-facts.ts'
import { engineOf, growthPeriod } from './growth.ts'
import type { Identity } from './identity.ts'
import { motionOf } from './motion.ts'
import { type Walk, withWalk } from './walk.ts'

const MAX_GENERATIONS = 100_000
/** About twenty seconds' worth, and what a failed proof counts for. */
const [MAX_WORK, PROOF_WORK] = [2 ** 24, 2 ** 20]
/** Counts for the screen are this far apart, so that the common periods all show one population. */
const SCREEN_GAP = 24
/** Growth is tested at each doubling from the first of these. From the second on, it need not be a gun's or a puffer's. */
const [FIRST_GROWTH_TEST, LATE_GROWTH_TEST] = [512, 4096]
const MAX_LONE_CELLS = 4096
const CHECKPOINT_GAP = 1024

export function examine(
  world: World,
  start: Snapshot,
  onProgress?: (share: number) => void,
): Promise<Identity> {
  const alone = loneObject(world, start)
  return alone
    ? follow({ ...world, grid: null }, { ...start, cells: alone })
    : follow(world, start, onProgress)
}

/** If a finite board holds just one object, its cells in one piece, though it may lie across a seam. */
function loneObject(world: World, start: Snapshot): Cells | null {
  if (!world.grid || !hasObjects(world.rule) || measure(start.cells).population > MAX_LONE_CELLS) return null
  const { objects, unsettledCells } = findAsh(world, start)
  return objects.length === 1 && unsettledCells === 0 ? cellsOf(Tiles.of(cellsAfter(objects[0], 0))) : null
}

function follow(world: World, start: Snapshot, onProgress?: (share: number) => void): Promise<Identity> {
  return withWalk(world, start, async (walk) => {
    const populations = [walk.population]
    const screen = new SettleScreen()
    // The start, and the two latest.
    const checkpoints = [start]
    // On the plane, the same cells an odd number of generations on may stand against the other background.
    const stride = !world.grid && hasB0(world.rule) ? 2 : 1
    const snapshot = async (): Promise<Snapshot> => ({
      generation: start.generation + BigInt(populations.length - 1),
      cells: await walk.read(),
    })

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
      if (age % SCREEN_GAP === 0 && screen.add(BigInt(age), BigInt(walk.population))) {
        const fate = await fateOf(world, await snapshot(), checkpoints, populations)
        if (fate) return fate
        proofs++
      }
      if (age >= FIRST_GROWTH_TEST && (age & (age - 1)) === 0) {
        const growth = await growthOf(world, walk, populations)
        if (growth && growth.kind !== 'unknown') return growth
        if (growth && age >= LATE_GROWTH_TEST) return { ...growth, followed: age }
      }
      const percent = Math.floor(100 * share)
      share = Math.max(age / MAX_GENERATIONS, (walk.work + proofs * PROOF_WORK) / MAX_WORK)
      if (100 * share >= percent + 1) onProgress?.(Math.min(1, share))
      if (age % CHECKPOINT_GAP !== 0) continue
      checkpoints.splice(1, checkpoints.length - 2)
      checkpoints.push(await snapshot())
    }
    return { kind: 'unknown', followed: age }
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
  return {
    kind: settled.empty ? 'dies' : 'methuselah',
    ...(!settled.empty && { period: settled.period }),
    lifespan,
    peakPopulation: populations.slice(0, lifespan + 1).reduce((a, b) => Math.max(a, b)),
    finalPopulation: populations[lifespan],
  }
}

async function growthOf(world: World, walk: Walk, populations: number[]): Promise<Identity | null> {
  const period = growthPeriod(populations)
  if (period === null) return null
  if (!hasObjects(world.rule) || world.strip) return { kind: 'unknown', period }
  const cells = await walk.read()
  const engine = engineOf(world.rule, loadTiles(world, cells, originOf(world, cells)), period)
  if (!engine) return { kind: 'unknown', period }
  return { kind: engine.dx === 0 && engine.dy === 0 ? 'gun' : 'puffer', ...motionOf(engine) }
}
