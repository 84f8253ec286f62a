// Where a board's cells lie in the CPU engine's memory. docs/cpu-engine.md has a drawing.
import type { Grid } from '../../core/grid.ts'

/** A block is one vector wide. The blocks side by side across the board are a strip. */
export const BLOCK_WIDTH = 128
export const BLOCK_HEIGHT = 16
export const VECTOR_BYTES = BLOCK_WIDTH / 8

/**
 * There are two sides, for one generation and the next. Each has the board's planes, and a byte of flags for each block.
 * A plane has a spare row above and below and a spare vector between rows, which hold the cells across the edges.
 * The flags have a spare byte all round in the same way. Sizes and addresses are in bytes.
 */
export interface Layout {
  readonly grid: Grid
  readonly planes: number
  readonly columns: number
  readonly strips: number
  readonly stride: number
  readonly planeBytes: number
  readonly flagStride: number
  /** For each side, the address of the top-left cell, and of the top-left block's flags. */
  readonly cells: readonly number[]
  readonly flags: readonly number[]
  /** The address of three vectors: ones, the last column's cells that are on the board, and ones in odd generations. */
  readonly masks: number
  readonly end: number
}

export function layOut(grid: Grid, planes: number, base: number): Layout {
  const [columns, strips] = [Math.ceil(grid.width / BLOCK_WIDTH), Math.ceil(grid.height / BLOCK_HEIGHT)]
  const [stride, flagStride] = [(columns + 1) * VECTOR_BYTES, columns + 2]
  const planeBytes = (grid.height + 2) * stride
  let end = base
  const reserve = (before: number, bytes: number): number => (end += before + bytes) - bytes
  const masks = reserve(0, 3 * VECTOR_BYTES)
  const cells = [0, 1].map(() => reserve(stride + VECTOR_BYTES, planes * planeBytes))
  const flags = [0, 1].map(() => reserve(flagStride + 1, (strips + 1) * flagStride))
  return { grid, planes, columns, strips, stride, planeBytes, flagStride, cells, flags, masks, end }
}
