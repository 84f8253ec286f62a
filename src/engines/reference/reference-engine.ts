import { type Bitmap, createBitmap, planesFor } from '../../core/bitmap.ts'
import type { Engine } from '../../core/engine.ts'
import type { Grid } from '../../core/grid.ts'
import { MAX_REFERENCE_CELLS } from '../../core/limits.ts'
import type { Rule, World } from '../../core/rule.ts'
import { createBoardEngine } from '../board/create-board-engine.ts'
import { checkCapacity, MemoryBoard } from '../board/memory-board.ts'
import { ReferencePlane } from './reference-plane.ts'
import { stepGrid } from './step.ts'

export async function createReferenceEngine(world: World): Promise<Engine> {
  if (!world.grid && !world.strip && world.rule.family === 'life-like') return new ReferencePlane(world.rule)
  return createBoardEngine('reference', world, (rule, grid) => new ReferenceBoard(rule, grid))
}

export class ReferenceBoard extends MemoryBoard {
  private readonly bitmap: Bitmap

  constructor(rule: Rule, grid: Grid) {
    checkCapacity(rule, grid, MAX_REFERENCE_CELLS)
    super(rule, grid)
    this.bitmap = createBitmap(grid.width, grid.height, planesFor(rule.states))
  }

  protected cells(): Bitmap {
    return this.bitmap
  }

  protected step(parity: number): void {
    stepGrid(this.rule, this.grid, this.bitmap, parity)
  }
}
