import type { Grid } from '../../core/grid.ts'
import { MAX_CPU_CELLS } from '../../core/limits.ts'
import type { Rule } from '../../core/rule.ts'
import type { Board } from '../board/board.ts'
import { MemoryBoard } from '../board/memory-board.ts'
import { PackedStepper } from './packed-stepper.ts'

/** The bit-packed CPU engine's board. */
export function createCpuBoard(rule: Rule, grid: Grid): Board {
  return new MemoryBoard(rule, grid, MAX_CPU_CELLS, () => {
    const stepper = new PackedStepper(rule, grid)
    return (bitmap, generations, deadline) => stepper.run(bitmap, generations, deadline)
  })
}
