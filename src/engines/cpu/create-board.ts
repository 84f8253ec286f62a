import type { Grid } from '../../core/grid.ts'
import { MAX_CPU_CELLS } from '../../core/limits.ts'
import { isBitwise, type Rule } from '../../core/rule.ts'
import type { Board } from '../board/board.ts'
import { checkCapacity } from '../board/memory-board.ts'
import { createCpuBoard } from './cpu-board.ts'
import type { Threads } from './thread-pool.ts'
import { HAS_WASM } from './memory.ts'

/** A board with a byte for each cell holds this share of the cells. */
const BYTE_SHARE = 1 / 4

/** The fastest kind of board for a rule. */
export async function createBoard(rule: Rule, grid: Grid, threads?: Threads): Promise<Board> {
  if (isBitwise(rule) && HAS_WASM) return createCpuBoard(rule, grid, threads)
  checkCapacity({ states: 2 }, grid, MAX_CPU_CELLS * BYTE_SHARE)
  if (isBitwise(rule)) return new (await import('./script-board.ts')).ScriptBoard(rule, grid)
  if (rule.family === 'larger' && !HAS_WASM)
    return new (await import('../reference/reference-engine.ts')).ReferenceBoard(rule, grid)
  if (rule.family === 'larger')
    return (await import('./cellwise/larger-board.ts')).createLargerBoard(rule, grid)
  return new (await import('./cellwise/table-board.ts')).TableBoard(rule, grid)
}
