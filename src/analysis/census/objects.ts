// Splits a board into objects. docs/census.md describes the method.
import { popcount } from '../../core/bits.ts'
import type { LifeLikeRule } from '../../core/rules/life-like.ts'
import { filterPoints, takeCluster } from '../tiles/cluster.ts'
import { Envelope } from '../tiles/envelope.ts'
import { cellsAfter, identify, type Placed, standsOn } from './identify.ts'
import { Simulation } from '../tiles/simulation.ts'
import type { Points, Tiles } from '../tiles/tiles.ts'

/** An object must stand untouched on the real board for this many generations, and for one whole period. */
const QUIET_GENERATIONS = 8

/**
 * Each pass takes what the last one left over, and groups it with more of its surroundings: the cells within `reach`
 * of each other at any time in the next `lookAhead` generations.
 */
const PASSES = [
  { reach: 1, lookAhead: 0, maxPeriod: 4, maxCells: 12 },
  { reach: 2, lookAhead: 0, maxPeriod: 4, maxCells: Infinity },
  { reach: 2, lookAhead: 4, maxPeriod: 8, maxCells: Infinity },
  { reach: 2, lookAhead: 16, maxPeriod: 32, maxCells: Infinity },
  { reach: 2, lookAhead: 64, maxPeriod: 64, maxCells: Infinity },
  { reach: 2, lookAhead: 256, maxPeriod: 256, maxCells: Infinity },
  // A spaceship may trail dying sparks that it never comes near again.
  { reach: 8, lookAhead: 256, maxPeriod: 256, maxCells: Infinity },
]

/** The objects on a board, of periods up to `longest`. No two share a cell. */
export function findObjects(
  rule: LifeLikeRule,
  board: Tiles,
  onProgress?: (share: number) => void,
  longest = Infinity,
): Placed[] {
  const claims = new Claims(board)
  const envelope = new Envelope(rule, board)
  // One cell from each cluster that is still unexplained. At first that is every cell.
  let leftovers: Points | null = null
  for (const [index, { reach, lookAhead, maxPeriod, maxCells }] of PASSES.entries()) {
    if (maxPeriod > longest) break
    const unvisited = envelope.until(lookAhead)
    const candidates: Placed[] = []
    const unexplained: Points = []
    const explain = (x: number, y: number): void => {
      const cluster = unvisited.has(x, y) && takeCluster(unvisited, x, y, reach)
      if (!cluster) return
      const cells = lookAhead === 0 ? cluster : filterPoints(cluster, (u, v) => board.has(u, v))
      let objects = cells.length <= 2 * maxCells ? identify(rule, cells, maxPeriod) : null
      if (!objects && index > 0) {
        // A spaceship that is only passing hides the period of the rest.
        const rest = filterPoints(cells, (u, v) => claims.ownerOf(u, v)?.form.kind !== 'spaceship')
        if (rest.length < cells.length) objects = identify(rule, rest, maxPeriod)
      }
      if (objects) candidates.push(...objects)
      else unexplained.push(x, y)
    }
    if (!leftovers) unvisited.forEach(explain)
    else for (let i = 0; i < leftovers.length; i += 2) explain(leftovers[i], leftovers[i + 1])

    const disturbed = findDisturbed(rule, board, candidates)
    for (const object of candidates) {
      if (disturbed.has(object)) unexplained.push(...cellsAfter(object, 0).slice(0, 2))
      else claims.add(object)
    }
    leftovers = filterPoints(unexplained, (x, y) => !claims.ownerOf(x, y))
    if (leftovers.length === 0) break
    onProgress?.((index + 1) / PASSES.length)
  }
  return claims.objects()
}

/** The candidates that do not behave on the real board, edges and all, as they would on their own. */
function findDisturbed(rule: LifeLikeRule, board: Tiles, candidates: Placed[]): Set<Placed> {
  const disturbed = new Set<Placed>()
  if (candidates.length === 0) return disturbed
  const future = new Simulation(rule, board)
  for (let watched = candidates; watched.length > 0; future.step()) {
    const { tiles, generation } = future
    watched = watched.filter((object) => {
      if (standsOn(tiles, object, generation))
        return generation < Math.max(QUIET_GENERATIONS, object.form.period)
      disturbed.add(object)
      return false
    })
  }
  return disturbed
}

/** Which object each live cell belongs to. A later object displaces any that it overlaps. */
class Claims {
  /** For each word of the board, how many live cells come before it. */
  private readonly cellsBefore: Int32Array
  /** For each live cell, an index into `claimants`. */
  private readonly owners: Int32Array
  private readonly claimants: (Placed | null)[] = [null]

  constructor(private readonly board: Tiles) {
    let population = 0
    this.cellsBefore = board.words.map((word) => (population += popcount(word)) - popcount(word))
    this.owners = new Int32Array(population)
  }

  ownerOf(x: number, y: number): Placed | null {
    return this.claimants[this.owners[this.indexOf(x, y)]]
  }

  add(object: Placed): void {
    const [points] = object.form.phases
    for (let i = 0; i < points.length; i += 2) {
      const index = this.indexOf(object.x + points[i], object.y + points[i + 1])
      this.claimants[this.owners[index]] = null
      this.owners[index] = this.claimants.length
    }
    this.claimants.push(object)
  }

  objects(): Placed[] {
    return this.claimants.filter((object) => object !== null)
  }

  private indexOf(x: number, y: number): number {
    const address = this.board.addressOf(x, y)
    return this.cellsBefore[address >>> 5] + popcount(this.board.words[address >>> 5] & ~(-1 << address))
  }
}
