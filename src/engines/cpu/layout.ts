// Where a board's cells lie in the CPU engine's memory. docs/cpu-engine.md has a drawing.
import type { Grid } from '../../core/grid.ts'

/** A block is a word wide. Its four vectors each hold every fourth row, so that those of one are just above those of the next. */
export const [BLOCK_WIDTH, BLOCK_HEIGHT, BLOCK_BYTES] = [32, 16, 64]
/** The kernel looks at the flags of this many blocks at once. */
export const GROUP_BLOCKS = 16

/**
 * There are two sides, for one generation and the next. Each has the board's planes, and a byte of flags for each block.
 * Blocks are numbered in reading order, with spare ones all round that hold the cells across the edges. Sizes and
 * addresses are in bytes.
 */
export interface Layout {
  readonly grid: Grid
  readonly planes: number
  /** The blocks from one row of blocks to the next. */
  readonly pitch: number
  readonly groups: number
  readonly planeBytes: number
  /** For each side, the address of block 0, which has the top-left cell, and of its flags. */
  readonly cells: readonly number[]
  readonly flags: readonly number[]
  /** The address of a byte for each block: 0 for a spare one, and otherwise which of `masks` has its cells on the board. */
  readonly kinds: number
  /** The address of five blocks. The first is all ones in odd generations, and the rest are for the kinds from 1 on. */
  readonly masks: number
  /** The addresses of the kernel's table of bit places, and of room to list each block in two bytes. */
  readonly places: number
  readonly list: number
  readonly end: number
}

export function layOut(grid: Grid, planes: number, base: number): Layout {
  const pitch = Math.ceil(grid.width / BLOCK_WIDTH) + 1
  const groups = Math.ceil((Math.ceil(grid.height / BLOCK_HEIGHT) * pitch) / GROUP_BLOCKS)
  const margin = Math.ceil((pitch + 1) / BLOCK_BYTES) * BLOCK_BYTES
  const blocks = groups * GROUP_BLOCKS
  let end = base
  const reserve = (before: number, bytes: number): number => (end += before + bytes) - bytes
  const planeBytes = (blocks + 2 * (pitch + 1)) * BLOCK_BYTES
  const [masks, places] = [reserve(0, 5 * BLOCK_BYTES), reserve(0, 4096)]
  const cells = [0, 1].map(() =>
    reserve((pitch + 1) * BLOCK_BYTES, planes * planeBytes - (pitch + 1) * BLOCK_BYTES),
  )
  const flags = [0, 1].map(() => reserve(margin, blocks + margin))
  return {
    grid,
    planes,
    pitch,
    groups,
    planeBytes,
    cells,
    flags,
    kinds: reserve(0, blocks),
    list: reserve(0, 2 * blocks),
    masks,
    places,
    end,
  }
}

/** Whether some blocks reach past the board's edge. */
export function overhangs({ width, height }: Grid): boolean {
  return width % BLOCK_WIDTH !== 0 || height % BLOCK_HEIGHT !== 0
}

export function blockAt({ pitch }: Layout, x: number, y: number): number {
  return (y >> 4) * pitch + (x >> 5)
}

/** The word that holds a cell, counted from block 0. The word for the next 32 cells is a block further on. */
export function wordAt(layout: Layout, x: number, y: number): number {
  return 16 * blockAt(layout, x, y) + 4 * (y & 3) + ((y >> 2) & 3)
}
