import { type Cells, measure } from '../../core/cells.ts'
import { advanceTo, type Snapshot } from '../../core/engine.ts'
import type { World } from '../../core/rule.ts'
import { withEngine } from '../../engines/catalogue.ts'
import { hasObjects } from '../census/census-rule.ts'
import { Simulation } from '../tiles/simulation.ts'
import { cellsOf, loadTiles, originOf } from '../tiles/tiles.ts'

/** An engine's step and count cost about as much as one tile's step for this many cells. */
const CELLS_A_WORK = 16
const CHARTED_COUNTS = 400

/** A run that is counted at every generation. */
export interface Walk {
  readonly population: number
  /** The cost so far, in steps of a 32×32 tile or the like. */
  readonly work: number
  step(): Promise<void> | void
  read(): Promise<Cells> | Cells
}

/** Lends a walk from a snapshot. It is on tiles where those can count cells, which is much the quicker. */
export function withWalk<T>(world: World, start: Snapshot, use: (walk: Walk) => Promise<T>): Promise<T> {
  if (hasObjects(world.rule) && !world.strip) {
    const origin = originOf(world, start.cells)
    const run = new Simulation(world.rule, loadTiles(world, start.cells, origin))
    return use(Object.assign(run, { read: () => cellsOf(run.tiles, origin) }))
  }
  return withEngine(world, async (engine) => {
    let { generation } = start
    await engine.load(start)
    const walk = {
      population: Number(measure(start.cells).population),
      work: 0,
      async step() {
        await advanceTo(engine, generation, ++generation)
        walk.population = Number((await engine.stats()).population)
        walk.work += 64 + walk.population / CELLS_A_WORK
      },
      read: async () => (await engine.read()).cells,
    }
    return use(walk)
  })
}

export interface Peak {
  readonly population: number
  /** The first that has it. */
  readonly generation: bigint
}

/** The highest population in some generations from a snapshot on, and some of the counts on the way, for a chart. */
export function findPeak(
  world: World,
  start: Snapshot,
  generations: number,
  onProgress?: (share: number) => void,
): Promise<Peak & { counts: Peak[] }> {
  return withWalk(world, start, async (walk) => {
    const now = (age: number): Peak => ({
      population: walk.population,
      generation: start.generation + BigInt(age),
    })
    const [counts, gap] = [[now(0)], Math.ceil(generations / CHARTED_COUNTS)]
    let peak = now(0)
    for (let age = 1; age <= generations; age++) {
      await walk.step()
      if (walk.population > peak.population) peak = now(age)
      if (age % gap !== 0) continue
      counts.push(now(age))
      onProgress?.(age / generations)
    }
    return { ...peak, counts: [...counts, peak] }
  })
}
