import type { Engine } from '../../core/engine.ts'
import type { Grid } from '../../core/grid.ts'
import { MAX_REFERENCE_CELLS } from '../../core/limits.ts'
import type { Rule, World } from '../../core/rule.ts'
import type { Board } from '../board/board.ts'
import { createBoardEngine } from '../board/create-board-engine.ts'
import { MemoryBoard } from '../board/memory-board.ts'
import { ReferencePlane } from './reference-plane.ts'
import { stepGrid } from './step.ts'

/** The reference engine's board for a finite grid. */
export async function createReferenceEngine(world: World): Promise<Engine> {
  return world.grid ? createBoardEngine('reference', world, createBoard) : new ReferencePlane(world.rule)
}

function createBoard(rule: Rule, grid: Grid): Board {
  return new MemoryBoard(rule, grid, MAX_REFERENCE_CELLS, () => (board, generations, deadline) => {
    let done = 0
    do stepGrid(rule, grid, board)
    while (++done < generations && performance.now() < deadline)
    return done
  })
}
