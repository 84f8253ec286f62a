import { measureBitmap } from '../../core/bitmap.ts'
import { createGrid } from '../../core/grid.ts'
import { LIFE } from '../../core/rule.ts'
import { soupBitmap, soupKey } from '../../core/soup.ts'
import type { Board } from '../board/board.ts'
import { stepGrid } from '../reference/step.ts'
import { ContextLostError } from './errors.ts'
import { type BoardHost, GpuBoard } from './gpu-board.ts'
import type { KernelShape } from './kernel.ts'

/** A host like `host` whose boards all use one shape, untested. */
export function withShape({ context, samples }: BoardHost, shape: KernelShape, skipping = false): BoardHost {
  return { context, samples, skipping, shapeFor: () => shape, trusts: () => true }
}

export async function runBoard(board: Board, generations: number): Promise<void> {
  for (let left = generations; left > 0;) {
    const { done, ready } = board.advance(left, 50)
    left -= done
    await ready
  }
}

/**
 * Whether this driver seeds, steps and counts as the reference does. Drivers have had bugs with high bits and
 * with shifts, and a random soup a few tiles across exercises those and every seam.
 */
export async function passesSelfTest(host: BoardHost, shape: KernelShape): Promise<boolean> {
  const grid = createGrid(96, 64)
  const key = soupKey({ seed: 'self-test', density: 0.4 })
  const expected = soupBitmap(key, grid.width, grid.height)
  for (let i = 0; i < 2 * shape.depth; i++) stepGrid(LIFE, grid, expected)
  const board = new GpuBoard(withShape(host, shape), LIFE, grid)
  try {
    await board.seed(key)
    await runBoard(board, 2 * shape.depth)
    const [{ words }, { population }] = await Promise.all([
      board.read({ x: 0, y: 0, ...grid }),
      board.stats({ x: 0, y: 0, ...grid }),
    ])
    return (
      population === measureBitmap(expected).population &&
      words.every((word, i) => word === expected.words[i])
    )
  } catch (error) {
    // regl throws when a driver cannot compile a shader, which is a failed test like any other.
    if (error instanceof ContextLostError) throw error
    return false
  } finally {
    board.dispose()
  }
}
