import { LEAP, type Pool, REUSED, type Square, STEP, STEP_EXPONENT, UNKNOWN } from './pool.ts'
import { MAX_LEVEL } from './tree.ts'

/** Thrown to abandon the recursion at the deadline. What it has found is remembered, so running it again resumes it. */
export const OUT_OF_TIME = new Error('The HashLife step ran out of time.')

const RESULTS_PER_CLOCK_CHECK = 256

/** The recursion takes five calls a level, and a call stack holds only so many. A taller tree is descended in flights. */
const [FLIGHT_LEVELS, LAST_FLIGHT_LEVELS] = [96, 160]
/** Thrown at the foot of a flight, for the node there to be worked out first. */
const TOO_DEEP = new Error('The HashLife step reached the foot of a flight.')

/**
 * Gosper's recursion. A node of side 2^level fixes its centre half for up to 2^(level − 2) generations.
 * That longest step is a leap. A node that is too large to leap at the chosen step size creeps instead.
 */
export class Evolver {
  /** How many results have been worked out, ever. */
  work = 0
  /** The level of a node whose quadrants are leaves. */
  private readonly twigLevel: number
  /** The nodes that the unfinished calls have asked about. A call asks about 13 at most, and each flight adds its top. */
  private readonly trail = new Int32Array(14 * (MAX_LEVEL + 2))
  private trailLength = 0
  private exponent = 0
  private deadline = 0
  private footLevel = 0

  constructor(private readonly pool: Pool) {
    this.twigLevel = pool.leaves.level + 1
  }

  /** The centre half of a node after 2^exponent generations. Throws OUT_OF_TIME or POOL_FULL if it cannot finish. */
  run(node: Square, level: number, exponent: number, deadline: number): Square {
    this.exponent = exponent
    this.deadline = deadline
    this.trailLength = 0
    const result = this.flight(node, level)
    this.trailLength = 0
    return result
  }

  /** Hands over the squares that a collection must keep if an abandoned run is to resume where it stopped. */
  takeTrail(): Square[] {
    const nodes = [...this.trail.subarray(0, this.trailLength)]
    this.trailLength = 0
    const { words } = this.pool
    return nodes
      .flatMap((node) => [node, words[(node << 3) + LEAP], words[(node << 3) + STEP]])
      .filter((square) => square > 0)
  }

  /** Whatever the top of a flight has found is remembered, so it is simply tried again after each node at its foot. */
  private flight(node: Square, level: number): Square {
    const { trailLength } = this
    const footLevel = level > LAST_FLIGHT_LEVELS ? level - FLIGHT_LEVELS : 0
    for (;;) {
      this.footLevel = footLevel
      this.trailLength = trailLength
      try {
        return this.future(node, level)
      } catch (error) {
        if (error !== TOO_DEEP) throw error
        this.flight(this.trail[this.trailLength - 1], footLevel)
      }
    }
  }

  private future(node: Square, level: number): Square {
    if (node === 0) return 0
    const { words } = this.pool
    const at = node << 3
    this.trail[this.trailLength++] = node
    const leaps = level - 2 <= this.exponent
    const known = leaps
      ? words[at + LEAP]
      : words[at + STEP_EXPONENT] === this.exponent
        ? words[at + STEP]
        : UNKNOWN
    if (known === UNKNOWN) return this.workOut(at, level, leaps)
    words[at + REUSED] = 1
    return known
  }

  private workOut(at: number, level: number, leaps: boolean): Square {
    if (level === this.footLevel) throw TOO_DEEP
    const { trailLength } = this
    const result = leaps ? (this.pool.words[at + LEAP] = this.leap(at, level)) : this.creepOrRecall(at, level)
    this.trailLength = trailLength
    // The clock is read only after a result is stored, so every run makes progress.
    if (++this.work % RESULTS_PER_CLOCK_CHECK === 0 && performance.now() > this.deadline) throw OUT_OF_TIME
    return result
  }

  /** Nine overlapping nodes go half of the way, and four made from their results go the rest. */
  private leap(at: number, level: number): Square {
    if (level === this.twigLevel) return this.stepLeaves(at, 1 << (level - 2))
    const { pool } = this
    const { words } = pool
    const below = level - 1
    const nw = words[at] << 3
    const ne = words[at + 1] << 3
    const sw = words[at + 2] << 3
    const se = words[at + 3] << 3
    // Lookups that do not depend on each other come together, so that their cache misses overlap.
    const north = pool.join(words[nw + 1], words[ne], words[nw + 3], words[ne + 2])
    const west = pool.join(words[nw + 2], words[nw + 3], words[sw], words[sw + 1])
    const centre = pool.join(words[nw + 3], words[ne + 2], words[sw + 1], words[se])
    const east = pool.join(words[ne + 2], words[ne + 3], words[se], words[se + 1])
    const south = pool.join(words[sw + 1], words[se], words[sw + 3], words[se + 2])
    return this.finish(
      this.future(nw >> 3, below),
      this.future(north, below),
      this.future(ne >> 3, below),
      this.future(west, below),
      this.future(centre, below),
      this.future(east, below),
      this.future(sw >> 3, below),
      this.future(south, below),
      this.future(se >> 3, below),
      below,
    )
  }

  /** A node has room for one creep. Those of other sizes wait on the shelf, so that changing the step loses little. */
  private creepOrRecall(at: number, level: number): Square {
    const { words, shelf } = this.pool
    const { exponent } = this
    const shelved = words[at + STEP_EXPONENT] === UNKNOWN ? -1 : this.shelfPlace(at, exponent)
    const found = shelved >= 0 && shelf[shelved] === at && shelf[shelved + 1] === exponent
    const result = found ? shelf[shelved + 2] : this.creep(at, level)
    if (shelved >= 0) {
      const place = this.shelfPlace(at, words[at + STEP_EXPONENT])
      shelf[place] = at
      shelf[place + 1] = words[at + STEP_EXPONENT]
      shelf[place + 2] = words[at + STEP]
    }
    words[at + STEP_EXPONENT] = exponent
    return (words[at + STEP] = result)
  }

  private shelfPlace(at: number, exponent: number): number {
    return (((at >> 3) + Math.imul(exponent, 0x9e3779b1)) & ((this.pool.capacity >> 2) - 1)) * 3
  }

  /** As `leap`, but the nine nodes are only cut down to their centres. */
  private creep(at: number, level: number): Square {
    if (level === this.twigLevel) return this.stepLeaves(at, 1 << this.exponent)
    const { pool } = this
    const { words } = pool
    const size = level - 2
    const nw = words[at] << 3
    const ne = words[at + 1] << 3
    const sw = words[at + 2] << 3
    const se = words[at + 3] << 3
    return this.finish(
      pool.middle(words[nw], words[nw + 1], words[nw + 2], words[nw + 3], size),
      pool.middle(words[nw + 1], words[ne], words[nw + 3], words[ne + 2], size),
      pool.middle(words[ne], words[ne + 1], words[ne + 2], words[ne + 3], size),
      pool.middle(words[nw + 2], words[nw + 3], words[sw], words[sw + 1], size),
      pool.middle(words[nw + 3], words[ne + 2], words[sw + 1], words[se], size),
      pool.middle(words[ne + 2], words[ne + 3], words[se], words[se + 1], size),
      pool.middle(words[sw], words[sw + 1], words[sw + 2], words[sw + 3], size),
      pool.middle(words[sw + 1], words[se], words[sw + 3], words[se + 2], size),
      pool.middle(words[se], words[se + 1], words[se + 2], words[se + 3], size),
      level - 1,
    )
  }

  /** Steps the four nodes of `level` that overlap in a 3×3 block of squares, and joins their results. */
  // oxfmt-ignore
  private finish(
    nw: Square, north: Square, ne: Square,
    west: Square, centre: Square, east: Square,
    sw: Square, south: Square, se: Square,
    level: number,
  ): Square {
    const { pool } = this
    const a = pool.join(nw, north, west, centre)
    const b = pool.join(north, ne, centre, east)
    const c = pool.join(west, centre, sw, south)
    const d = pool.join(centre, east, south, se)
    return pool.join(this.future(a, level), this.future(b, level), this.future(c, level), this.future(d, level))
  }

  private stepLeaves(at: number, generations: number): Square {
    const { pool } = this
    const { words } = pool
    pool.leaves.step(
      words,
      words[at] << 3,
      words[at + 1] << 3,
      words[at + 2] << 3,
      words[at + 3] << 3,
      pool.draft(),
      generations,
    )
    return pool.finishLeaf()
  }
}
