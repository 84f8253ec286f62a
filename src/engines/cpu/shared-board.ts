import { type BlockKernel, MAX_LISTED_GROUPS } from './block-kernel.ts'
import { BLOCK_BYTES, GROUP_BLOCKS, type Layout } from './layout.ts'

/** All that a thread needs to work on a board. It can be posted to another thread if the memory is shared. */
export interface SharedBoard {
  readonly module: WebAssembly.Module
  readonly memory: WebAssembly.Memory
  readonly layout: Layout
}

export function startKernel({ module, memory }: SharedBoard): BlockKernel {
  return new WebAssembly.Instance(module, { env: { memory } }).exports as unknown as BlockKernel
}

/** Writes the groups of blocks from `first` up to `end` on one side, from the other. Returns how many blocks were awake. */
export type StepGroups = (side: number, first: number, end: number) => number

/**
 * Groups can be stepped in any order, or at once. They skip ash: a block whose surroundings are as they were two
 * generations ago will be as it was one generation ago, and the side being written holds that already.
 */
export function groupStepper(kernel: BlockKernel, layout: Layout): StepGroups {
  const { cells, flags, kinds, masks, places, list, pitch, planeBytes } = layout
  return (side, first, end) => {
    const own = list + 2 * first * GROUP_BLOCKS
    let awake = 0
    for (let group = first; group < end; group += MAX_LISTED_GROUPS) {
      const block = group * GROUP_BLOCKS
      const bytes = block * BLOCK_BYTES
      const count = kernel.list(
        Math.min(MAX_LISTED_GROUPS, end - group),
        own,
        flags[1 - side] + block,
        flags[side] + block,
        kinds + block,
        places,
        pitch,
      )
      if (count > 0)
        kernel.step(
          count,
          own,
          cells[1 - side] + bytes,
          cells[side] + bytes,
          flags[side] + block,
          kinds + block,
          masks,
          pitch * BLOCK_BYTES,
          planeBytes,
        )
      awake += count
    }
    return awake
  }
}
