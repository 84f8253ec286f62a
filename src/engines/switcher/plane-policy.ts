// Which engine suits a pattern on the unbounded plane. docs/hashlife.md says the same in words.
import type { Extent } from '../../core/cells.ts'

export type BoardKind = 'gpu' | 'cpu'

/** Settled soup has a density near 3%, and few engineered patterns of this size come close. */
const SOUP_DENSITY = 0.02
const SOUP_POPULATION = 10_000
const SPARSE_DENSITY = 0.005
const LARGE_CELLS = 2 ** 20
/** No run moves by choice to a board with a longer side. */
const MAX_CHOSEN_SIDE = 16_384
/** A board's cell updates a millisecond until it has been timed. */
const ASSUMED_BOARD_SPEED = { bitwise: 2e7, cellwise: 3e5 }
const REVIEW_GENERATIONS = 256
const FIRST_TRIAL_MS = 500
const KEPT_POPULATIONS = 16

const areaOf = ({ bounds }: Extent): number => (bounds ? Number(bounds.width * bounds.height) : 0)

function fitsBoard({ bounds }: Extent): boolean {
  return bounds !== null && bounds.width <= MAX_CHOSEN_SIDE && bounds.height <= MAX_CHOSEN_SIDE
}

export function looksLikeSoup(extent: Extent): boolean {
  const population = Number(extent.population)
  return fitsBoard(extent) && population >= SOUP_POPULATION && population >= SOUP_DENSITY * areaOf(extent)
}

/** What is known of one engine's turn at a run. */
class Turn {
  generations = 0
  workMs = 0
  /** The part of the work in which the engine did less than was asked. */
  behindMs = 0
  reviewedGenerations = 0
  reviewedBehindMs = 0
  populations: bigint[] = []
}

/** Watches a run, and says when the other engine should take it over. */
export class PlanePolicy {
  private turn = new Turn()
  private boardSpeed: number
  /** HashLife needs time to learn a pattern. It gets twice as long after each failure, and waits longer for it. */
  private trialMs = FIRST_TRIAL_MS
  private retryAfterMs = 0

  constructor(isBitwise: boolean) {
    this.boardSpeed = ASSUMED_BOARD_SPEED[isBitwise ? 'bitwise' : 'cellwise']
  }

  /** Forgets the timings so far, after a move or an edit. */
  beginTurn(): void {
    this.turn = new Turn()
  }

  record(asked: bigint, taken: bigint, elapsedMs: number): void {
    this.turn.generations += Number(taken)
    this.turn.workMs += elapsedMs
    if (taken < asked) this.turn.behindMs += elapsedMs
  }

  /** A board is given up once the pattern is large and sparse, or has settled and cannot be run fast enough. */
  async shouldLeaveBoard(measure: () => Promise<Extent>): Promise<boolean> {
    const { turn } = this
    if (turn.generations < turn.reviewedGenerations + REVIEW_GENERATIONS) return false
    const extent = await measure()
    const area = areaOf(extent)
    const isBehind = turn.behindMs > turn.reviewedBehindMs
    const repeats = turn.populations.includes(extent.population)
    if (turn.behindMs > turn.workMs / 2 && area >= LARGE_CELLS)
      this.boardSpeed = (area * turn.generations) / turn.workMs
    turn.populations = [extent.population, ...turn.populations].slice(0, KEPT_POPULATIONS)
    turn.reviewedGenerations = turn.generations
    turn.reviewedBehindMs = turn.behindMs
    if (turn.workMs < this.retryAfterMs) return false
    return (area >= LARGE_CELLS && Number(extent.population) < SPARSE_DENSITY * area) || (isBehind && repeats)
  }

  /** HashLife is given up if it cannot keep up with a populous pattern that a board would run faster. */
  async shouldLeaveHashLife(measure: () => Promise<Extent>): Promise<boolean> {
    const { turn } = this
    if (turn.behindMs < turn.reviewedBehindMs + this.trialMs) return false
    turn.reviewedBehindMs = turn.behindMs
    const extent = await measure()
    const speed = (areaOf(extent) * turn.generations) / turn.workMs
    if (!fitsBoard(extent) || extent.population < SOUP_POPULATION || speed > this.boardSpeed) return false
    this.postpone()
    return true
  }

  /** Makes the next move wait longer, after one that failed or was not worth it. */
  postpone(): void {
    this.trialMs *= 2
    this.retryAfterMs = 4 * this.trialMs
  }
}
