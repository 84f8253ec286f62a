import { createGrid } from '../../core/grid.ts'
import { LIFE } from '../../core/rule.ts'
import { soupKey } from '../../core/soup.ts'
import { type BoardHost, GpuBoard } from './gpu-board.ts'
import { runBoard, withShape } from './self-test.ts'
import { shapesFor, startingShapes, type Tuning } from './shapes.ts'

const PROBE_SIDES = { small: 1024, large: 4096 }
const MIN_TIMING_MS = 40
/** No further shape is begun after this. */
const MAX_PROBE_MS = 20_000
/** Timings are noisy, so a later shape must win by this much. */
const CLEAR_WIN = 1.08

/** Times every kernel that passes the self-test, and returns the fastest. */
export async function probe(
  host: BoardHost,
  onProgress?: (share: number) => void,
  signal?: AbortSignal,
): Promise<Tuning> {
  const shapes = [...new Set([...Object.values(startingShapes(host.context)), ...shapesFor(host.context)])]
  const best = { ...startingShapes(host.context) }
  const deadline = performance.now() + MAX_PROBE_MS
  const rates = { small: 0, large: 0 }
  for (const [index, shape] of shapes.entries()) {
    signal?.throwIfAborted()
    if (performance.now() > deadline) break
    onProgress?.(index / shapes.length)
    if (!(await host.trusts({ job: 'stepping', rule: LIFE, grid: createGrid(1024, 1024), shape }))) continue
    for (const size of ['small', 'large'] as const) {
      const rate = await generationsPerMs(withShape(host, shape), PROBE_SIDES[size])
      if (rate > rates[size] * CLEAR_WIN) [best[size], rates[size]] = [shape, rate]
    }
  }
  return best
}

async function generationsPerMs(host: BoardHost, side: number): Promise<number> {
  const board = new GpuBoard(host, LIFE, createGrid(side, side))
  const time = async (generations: number): Promise<number> => {
    const startMs = performance.now()
    await runBoard(board, generations)
    await host.context.fences.finished()
    return performance.now() - startMs
  }
  try {
    await board.seed(soupKey({ seed: 'probe', density: 0.5 }))
    let generations = 16
    await time(generations)
    for (;;) {
      const elapsedMs = await time(generations)
      if (elapsedMs >= MIN_TIMING_MS) return generations / Math.min(elapsedMs, await time(generations))
      generations *= elapsedMs < MIN_TIMING_MS / 4 ? 4 : 2
    }
  } finally {
    board.dispose()
  }
}
