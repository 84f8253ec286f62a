import { mod } from '../../core/bits.ts'
import { TILE } from '../../core/cells.ts'
import type { LifeLikeRule } from '../../core/rules/life-like.ts'
import { filterPoints, takeCluster } from '../tiles/cluster.ts'
import { Envelope } from '../tiles/envelope.ts'
import { lcm } from '../tiles/lcm.ts'
import { Simulation } from '../tiles/simulation.ts'
import { type Points, Tiles } from '../tiles/tiles.ts'

/** The longest period that is looked for. */
const MAX_PERIOD = 2 ** 16
/** The tile steps that one search may take, about a second's worth, plus some for each tile of a large board. */
const [BASE_WORK, WORK_PER_TILE] = [2 ** 19, 64]
/** The periods that separate clusters are tried for, in turn. */
const CLUSTER_PERIODS = [32, 256, 2048]

/** A board that comes back to itself. */
interface Recurrence {
  /** The population in each generation of a period. */
  readonly populations: number[]
  /** The board after one period. It has a tile wherever a cell was live on the way. */
  readonly tiles: Tiles
}

/** Runs a board until it is as it was, or gives null if it is not so within the limits. */
function findRecurrence(rule: LifeLikeRule, board: Tiles): Recurrence | null {
  const run = new Simulation(rule, board)
  const start = run.digest
  const maxWork = BASE_WORK + WORK_PER_TILE * board.count
  // On the plane, a pattern that keeps reaching new ground is growing or has sent something out.
  const maxTiles = board.grid ? Infinity : 9 * board.count + 64
  const populations: number[] = []
  let landmark = start
  while (run.generation < MAX_PERIOD && run.work < maxWork && run.tiles.count < maxTiles) {
    populations.push(run.population)
    run.step()
    if (run.digest === start && run.tiles.equals(board)) return { populations, tiles: run.tiles }
    // Brent's method notices a cycle that does not pass through the start.
    if (run.digest === landmark && landmark !== start) return null
    if ((run.generation & (run.generation - 1)) === 0) landmark = run.digest
  }
  return null
}

/** A periodic board, as layers that each have their own period and leave one another alone. */
export class Background {
  readonly layers: readonly Recurrence[]

  private constructor(
    private readonly rule: LifeLikeRule,
    layers: Recurrence[],
  ) {
    this.layers = layers
  }

  /**
   * Null if the board is not periodic within the limits. Splitting it into layers pays when it has oscillators
   * of so many periods that the whole would take too long to come round.
   */
  static of(rule: LifeLikeRule, board: Tiles, split: boolean): Background | null {
    const layers = ((split && splitByPeriod(rule, board)) || [board]).map((layer) =>
      findRecurrence(rule, layer),
    )
    return layers.every((layer) => layer !== null) ? new Background(rule, layers) : null
  }

  get period(): number {
    return this.layers.reduce((all, { populations }) => lcm(all, populations.length), 1)
  }

  get isEmpty(): boolean {
    return this.layers.every(({ populations }) => populations.every((population) => population === 0))
  }

  populationAfter(generations: number): number {
    return this.layers.reduce(
      (sum, { populations }) => sum + populations[generations % populations.length],
      0,
    )
  }

  /** Whether `board` is this one some generations from now, or ago. */
  becomes(board: Tiles, generations: bigint): boolean {
    const phases = this.layers.map(({ populations: { length } }) =>
      mod(Number(generations % BigInt(length)), length),
    )
    const population = this.layers.reduce((sum, { populations }, i) => sum + populations[phases[i]], 0)
    if (board.bitCount() !== population) return false
    const expected = new Tiles(board.grid, board.size / TILE)
    this.layers.forEach((layer, i) => {
      const { tiles } = new Simulation(this.rule, layer.tiles).advance(phases[i])
      for (let tile = 1; tile < tiles.count; tile++) expected.addTile(tiles, tile)
    })
    return expected.equals(board)
  }
}

/**
 * Sorts the cells of a two-state board by the period of their cluster. Clusters of the envelope cannot affect each
 * other while it lasts, and if each comes back in that time, they never will.
 */
function splitByPeriod(rule: LifeLikeRule, board: Tiles): Tiles[] | null {
  const envelope = new Envelope(rule, board)
  for (const maxPeriod of CLUSTER_PERIODS) {
    const unvisited = envelope.until(maxPeriod)
    const clusters: (Points | null)[] = []
    unvisited.forEach((x, y) => clusters.push(takeCluster(unvisited, x, y, 2)))
    if (!clusters.every((cluster) => cluster !== null)) return null

    const layers: Tiles[] = []
    const run = new Simulation(rule, board)
    let waiting = clusters
    while (waiting.length > 0 && run.generation < maxPeriod) {
      run.step()
      const layer = new Tiles(board.grid)
      waiting = waiting.filter((cluster) => {
        for (let i = 0; i < cluster.length; i += 2) {
          if (run.tiles.has(cluster[i], cluster[i + 1]) !== board.has(cluster[i], cluster[i + 1])) return true
        }
        const cells = filterPoints(cluster, (x, y) => board.has(x, y))
        for (let i = 0; i < cells.length; i += 2) layer.add(cells[i], cells[i + 1])
        return false
      })
      if (layer.count > 1) layers.push(layer)
    }
    if (waiting.length === 0) return layers
  }
  return null
}
