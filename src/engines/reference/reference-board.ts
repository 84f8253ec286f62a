import type { Grid } from '../../core/grid.ts'
import { MAX_REFERENCE_CELLS } from '../../core/limits.ts'
import type { Rule } from '../../core/rule.ts'
import type { Board } from '../board/board.ts'
import { MemoryBoard } from '../board/memory-board.ts'
import { stepGrid } from './step.ts'

/** The reference engine's board for a finite grid. */
export function createReferenceBoard(rule: Rule, grid: Grid): Board {
  return new MemoryBoard(rule, grid, MAX_REFERENCE_CELLS, () => (board, generations, deadline) => {
    let done = 0
    do stepGrid(rule, grid, board)
    while (++done < generations && performance.now() < deadline)
    return done
  })
}
