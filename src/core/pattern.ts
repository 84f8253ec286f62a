import type { Cells } from './cells.ts'
import type { World } from './rule.ts'

/** What a pattern file holds. On a finite grid, the cells lie within `gridRect(grid)`. */
export interface Pattern extends World {
  readonly cells: Cells
  readonly generation: bigint
  readonly name?: string
  readonly author?: string
  readonly comments?: readonly string[]
  /** What to tell whoever opened the file. These are not saved. */
  readonly warnings?: readonly string[]
}
