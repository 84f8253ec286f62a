/** Steps of up to 2^3 generations cost about the same, since a leaf is stepped that far at once. */
const MIN_STRIDE = 3
/** A step that is quicker than this does not make the picture stutter. */
const SMOOTH_MS = 60
const VAST_BITS = 256n

/**
 * Chooses the size of each step. Longer steps are far cheaper by the generation, but nothing can be shown until
 * one ends. So the stride doubles while steps are quick, and shrinks when they drag.
 */
export class Pace {
  /** The exponent of the longest step to try. */
  private stride = MIN_STRIDE
  /** The first two steps are equal, so that each later one starts at a multiple of its size and meets familiar phases. */
  private hasStepped = false
  private shortStepMs = 0
  private goal = -1n
  private spentOnGoalMs = 0
  /** The step that is under way, which is resumed for as long as the caller wants that much. */
  private step: { exponent: number; spentMs: number } | null = null

  /** The exponent of the next step from `generation` towards `goal`. */
  choose(generation: bigint, goal: bigint): number {
    if (goal !== this.goal) [this.goal, this.spentOnGoalMs] = [goal, 0]
    const left = goal - generation
    // On a vast journey the short steps come first, while the tree is still shallow.
    const fits = (left >> VAST_BITS ? left & -left : left).toString(2).length - 1
    if (!this.step || this.step.exponent > fits)
      this.step = { exponent: Math.min(fits, this.stride), spentMs: 0 }
    return this.step.exponent
  }

  /** Notes the time that went into the chosen step. */
  record(elapsedMs: number, finished: boolean): void {
    const { step } = this
    if (!step) return
    step.spentMs += elapsedMs
    // A caller who keeps asking for one generation is waiting for it, and cares less and less about the way there.
    const patienceMs = Math.max(SMOOTH_MS, 2 * this.shortStepMs, this.spentOnGoalMs)
    if (!finished) {
      // If the pattern has turned chaotic within this step, the step might never end.
      if (step.spentMs > 16 * patienceMs && this.retreat()) this.spentOnGoalMs += patienceMs
      return
    }
    this.step = null
    this.spentOnGoalMs += step.spentMs
    if (step.exponent <= MIN_STRIDE) this.shortStepMs = step.spentMs
    if (step.spentMs > 4 * patienceMs) this.stride = Math.max(MIN_STRIDE, step.exponent - 1)
    else if (step.exponent === this.stride) {
      if (this.hasStepped && step.spentMs < patienceMs) this.stride++
      this.hasStepped = true
    }
  }

  /** Gives up the chosen step for a much shorter one, if there is one. */
  retreat(): boolean {
    if (!this.step || this.step.exponent <= MIN_STRIDE) return false
    this.stride = Math.max(MIN_STRIDE, this.step.exponent >> 1)
    this.step = null
    return true
  }
}
