import { maxBig } from '../core/rect.ts'

/** A generation, with whatever has been worked out about it. */
interface Probe {
  readonly generation: bigint
}

/**
 * Narrows down when something came to hold, to a `gap` of generations. It does not hold `before`, and does at `after`.
 * `probe` gives a generation between the two, as near the middle as is convenient.
 */
export async function bisect<T extends Probe>(
  before: T,
  after: bigint,
  probe: (middle: bigint, before: T) => Promise<T>,
  holds: (probed: T) => boolean | Promise<boolean>,
  gap = 1n,
): Promise<[before: T, after: bigint]> {
  while (after - before.generation > gap) {
    const probed = await probe((before.generation + after) / 2n, before)
    if (await holds(probed)) after = probed.generation
    else before = probed
  }
  return [before, after]
}

/** The first generation, from `first` on, at which something holds that holds at `after`. `earlier` gives a checkpoint. */
export async function firstHolding<T extends Probe>(
  first: bigint,
  after: bigint,
  earlier: (notAfter: bigint) => Promise<T>,
  probe: (middle: bigint, before: T) => Promise<T>,
  holds: (probed: T) => boolean | Promise<boolean>,
): Promise<bigint> {
  for (let stride = 1n; after > first; stride *= 4n) {
    const board = await earlier(maxBig(first, after - stride))
    if (!(await holds(board))) return (await bisect(board, after, probe, holds))[1]
    after = board.generation
  }
  return first
}
