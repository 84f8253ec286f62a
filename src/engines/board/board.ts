import type { Bitmap } from '../../core/bitmap.ts'
import type { Grid } from '../../core/grid.ts'
import type { Area } from '../../core/rect.ts'
import type { Rule } from '../../core/rule.ts'
import type { Soup, SoupKey } from '../../core/soup.ts'

export interface BoardStats {
  readonly population: number
  readonly bounds: Area | null
}

/** The steps that a board took, and a promise to await before asking it for more. */
export interface Slice {
  readonly done: number
  readonly ready?: Promise<unknown>
}

/** The sparks that fall while a board advances. */
export interface SparkBatches {
  /** The steps until the first batch. The rest are `SPARK_PERIOD` apart. */
  readonly wait: number
  /** The `sparkCells` that fall when this many steps have been taken, if any do. */
  after(steps: number): Int32Array | undefined
}

/**
 * The storage and stepping of one finite grid, which is all that the reference, CPU and GPU engines differ in.
 * `BoardEngine` builds an `Engine` on it. Places are measured from the board's top-left cell. Areas that are read
 * or written lie on the board and run along the 32-cell tile lines, or the board's own right and bottom edges.
 */
export interface Board {
  /** Replaces every cell with a soup. A threshold of 0 empties the board. */
  seed(key: SoupKey): Promise<void>
  /** Puts a soup in an area of an empty board, if the board can make one faster than `soupCells` can. */
  seedSoup?(soup: Soup, area: Area): Promise<void>
  write(bitmap: Bitmap, x: number, y: number): void
  read(area: Area): Promise<Bitmap>
  /** Takes at most `generations` steps, for about `budgetMs`. `parity` is that of the present generation, for a rule with B0. */
  advance(generations: number, budgetMs: number, parity?: number, sparks?: SparkBatches): Slice
  /** Must be awaited before the board is given sparks. */
  prepareSparks?(): Promise<void>
  /** `within` holds every cell. */
  stats(within: Area): Promise<BoardStats>
  /** The texels of a `Sample`, for an area that is measured in blocks of 2^level cells. See `sampleBitmap`. */
  sample(blocks: Area, level: number, quadStep?: number): Uint8Array | null
  dispose(): void
}

/** Makes an empty board, or throws a `CapacityError`. */
export type BoardFactory = (rule: Rule, grid: Grid) => Board | Promise<Board>
