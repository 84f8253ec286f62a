import { spanMask } from '../../core/bits.ts'
import { type Border, clearSeam, copySeam, listBorder, type Seam } from './border.ts'
import { BLOCK_HEIGHT, BLOCK_WIDTH, type Layout, VECTOR_BYTES } from './layout.ts'
import { ALL_FLAGS, type StripKernel } from './strip-kernel.ts'

/** All that a thread needs to work on a board. It can be posted to another thread if the memory is shared. */
export interface SharedBoard {
  readonly module: WebAssembly.Module
  readonly memory: WebAssembly.Memory
  readonly layout: Layout
}

/**
 * Steps a board strip by strip, from one side of its memory to the other. Strips can be stepped in any order, or at once.
 *
 * It skips ash. A block whose surroundings are as they were two generations ago will be as it was one generation ago,
 * and the side being written holds that already.
 */
export class Strips {
  private readonly layout: Layout
  private readonly border: Border
  private readonly words: Int32Array
  private readonly bytes: Uint8Array

  static async start(board: SharedBoard): Promise<Strips> {
    const { exports } = await WebAssembly.instantiate(board.module, { env: { memory: board.memory } })
    return new Strips(exports as unknown as StripKernel, board)
  }

  private constructor(
    private readonly kernel: StripKernel,
    { memory, layout }: SharedBoard,
  ) {
    this.layout = layout
    this.border = listBorder(layout)
    this.words = new Int32Array(memory.buffer)
    this.bytes = new Uint8Array(memory.buffer)
    const lastCells = layout.grid.width % BLOCK_WIDTH
    this.words.set(
      [-1, -1, -1, -1, ...[0, 32, 64, 96].map((x) => spanMask(0, lastCells - x))],
      layout.masks / 4,
    )
  }

  /** Tells the kernel the parity of the generation that it is to step from. */
  setParity(parity: number): void {
    const at = (this.layout.masks + 2 * VECTOR_BYTES) / 4
    this.words.fill(-parity, at, at + 4)
  }

  /** Writes the strips from `first` up to `end` on one side, from the other. Returns how many blocks were awake. */
  step(side: number, first: number, end: number): number {
    let awake = 0
    for (let strip = first; strip < end; strip++) awake += this.stepStrip(side, strip)
    return awake
  }

  /** Completes a side once all its strips are written. */
  finish(side: number): void {
    const { flags, flagStride, strips } = this.layout
    const [above, below] = [flags[side] - 1 - flagStride, flags[side] - 1 + strips * flagStride]
    for (let i = 0; i < flagStride; i++) this.bytes[above + i] = this.bytes[below + i] = 0
    this.follow(side, this.border.between)
  }

  /** Makes every block of a side count as changed. */
  wake(side: number): void {
    const { flags, flagStride, strips } = this.layout
    this.bytes.fill(ALL_FLAGS, flags[side], flags[side] + strips * flagStride)
  }

  /** Empties a side's border, which leaves only the board's own cells there. */
  clearBorder(side: number): void {
    this.forEachSeam((seam) => clearSeam(this.words, this.layout.cells[side] / 4, seam))
  }

  fillBorder(side: number): void {
    this.forEachSeam((seam) => copySeam(this.words, this.layout.cells[side] / 4, seam))
  }

  private stepStrip(side: number, strip: number): number {
    const { grid, cells, flags, masks, columns, stride, planeBytes, flagStride } = this.layout
    const { whole, partial } = this.kernel
    const from = cells[1 - side] + strip * BLOCK_HEIGHT * stride
    const to = cells[side] + strip * BLOCK_HEIGHT * stride
    const oldFlags = flags[1 - side] + strip * flagStride
    const newFlags = flags[side] + strip * flagStride
    const rows = grid.height - strip * BLOCK_HEIGHT
    const full = Math.floor(grid.width / BLOCK_WIDTH)
    const isOdd = masks + 2 * VECTOR_BYTES
    let awake = 0
    if (full > 0) {
      awake +=
        rows >= BLOCK_HEIGHT
          ? whole(full, from, to, oldFlags, newFlags, stride, planeBytes, flagStride, isOdd)
          : partial(full, from, to, oldFlags, newFlags, stride, planeBytes, flagStride, isOdd, rows, masks)
    }
    if (full < columns) {
      const x = full * VECTOR_BYTES
      const mask = masks + VECTOR_BYTES
      awake += partial(
        1,
        from + x,
        to + x,
        oldFlags + full,
        newFlags + full,
        stride,
        planeBytes,
        flagStride,
        isOdd,
        rows,
        mask,
      )
    }
    this.bytes[newFlags - 1] = this.bytes[newFlags + columns] = 0
    this.follow(side, this.border.within[strip])
    return awake
  }

  /** Copies the seams whose blocks have changed, and wakes the blocks beside those that change with them. */
  private follow(side: number, seams: Seam[]): void {
    const { bytes, words } = this
    const origin = this.layout.cells[side] >> 2
    const flags = this.layout.flags[side]
    for (const seam of seams) {
      if (bytes[flags + seam.fromBlock] !== 0 && copySeam(words, origin, seam))
        bytes[flags + seam.toBlock] = ALL_FLAGS
    }
  }

  private forEachSeam(visit: (seam: Seam) => void): void {
    for (const seams of this.border.within) seams.forEach(visit)
    this.border.between.forEach(visit)
  }
}
