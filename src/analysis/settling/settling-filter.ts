/** How many of the latest populations are remembered. */
const WINDOW = 64
/** A board looks settled after this many samples in a row whose population has been seen before. */
const REPEATS = 5
/** The samples to let pass after the first proof that was asked for, and the most that this doubles to. */
const [FIRST_WAIT, LONGEST_WAIT] = [4, 256]

/**
 * Says from population counts alone when a board is worth a proof that it has settled. A settled board has only a few
 * populations, whichever generations are sampled, while an active one keeps finding new ones.
 */
export class SettlingFilter {
  private recent: bigint[] = []
  private generation = -1n
  private repeats = 0
  private wait = 0
  private nextWait = FIRST_WAIT

  /** True if a proof is due. Being given further samples means that it failed, so the next is due later. */
  add(generation: bigint, population: bigint): boolean {
    if (generation === this.generation) return false
    if (generation < this.generation) this.reset()
    this.generation = generation
    const died = population === 0n && !this.recent.includes(0n)
    this.repeats = this.recent.includes(population) ? this.repeats + 1 : 0
    if (this.recent.push(population) > WINDOW) this.recent.shift()
    if (!died && (--this.wait > 0 || this.repeats < REPEATS)) return false
    this.wait = this.nextWait
    this.nextWait = Math.min(LONGEST_WAIT, this.nextWait * 2)
    return true
  }

  /** Forgets the samples, for when the board is edited or replaced. */
  reset(): void {
    this.recent = []
    this.generation = -1n
    this.repeats = this.wait = 0
    this.nextWait = FIRST_WAIT
  }
}
