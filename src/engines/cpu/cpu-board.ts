import { type Bitmap, createBitmap, measureBitmap, planesFor } from '../../core/bitmap.ts'
import { spanMask } from '../../core/bits.ts'
import type { Grid } from '../../core/grid.ts'
import { MAX_CPU_CELLS } from '../../core/limits.ts'
import { type Area, areaWithin, type Rect, rect, rectWithin, union } from '../../core/rect.ts'
import type { BitwiseRule } from '../../core/rule.ts'
import { sampleBitmap } from '../../core/sample.ts'
import { type SoupKey, soupWord } from '../../core/soup.ts'
import type { Board, BoardStats, Slice, SparkBatches } from '../board/board.ts'
import { checkCapacity, stepFor } from '../board/memory-board.ts'
import { perRule } from '../logic/per-rule.ts'
import { ALL_FLAGS, bitPlaces, type BlockKernel, blockModule } from './block-kernel.ts'
import { COPY_BYTES, listCopies } from './border.ts'
import {
  BLOCK_BYTES,
  BLOCK_HEIGHT,
  BLOCK_WIDTH,
  blockAt,
  GROUP_BLOCKS,
  layOut,
  type Layout,
  overhangs,
  wordAt,
} from './layout.ts'
import { allocate } from './memory.ts'
import { groupStepper, type SharedBoard, startKernel, type StepGroups } from './shared-board.ts'
import { ThreadPool, type Threads } from './thread-pool.ts'

/** With fewer blocks awake, one thread has finished before several could agree to start. */
const MIN_THREADED_BLOCKS = 2048
/** A sample or a count is made from bands of about this many words, which stay in the processor's cache. */
const BAND_WORDS = 2 ** 16

const modulesFor = perRule((_rule: BitwiseRule) => new Map<string, WebAssembly.Module>())

export function createCpuBoard(rule: BitwiseRule, grid: Grid, threads?: Threads): CpuBoard {
  checkCapacity(rule, grid, MAX_CPU_CELLS)
  const planes = planesFor(rule.states)
  const [isShared, isMasked] = [threads !== undefined && threads.countFor(grid) > 1, overhangs(grid)]
  const [modules, key] = [modulesFor(rule), `${isShared} ${isMasked}`]
  const module = modules.get(key) ?? new WebAssembly.Module(blockModule(rule, isShared, isMasked))
  modules.set(key, module)
  const plan = layOut(grid, planes, 0)
  const copies = listCopies(plan)
  const { memory, base } = allocate(plan.end + copies.byteLength, isShared)
  const layout = layOut(grid, planes, base)
  new Int32Array(memory.buffer, layout.end).set(copies)
  return new CpuBoard(
    rule,
    { module, memory, layout },
    copies.byteLength / COPY_BYTES,
    isShared ? threads : undefined,
  )
}

/** The CPU engine's board, which WebAssembly steps a block at a time. docs/cpu-engine.md gives the design. */
class CpuBoard implements Board {
  /** The blocks that the last generation had to step. */
  awakeBlocks = 0
  private readonly layout: Layout
  private readonly stepGroups: StepGroups
  private readonly words: Int32Array
  private readonly bytes: Uint8Array
  private readonly kernel: BlockKernel
  private pool?: ThreadPool
  /** The side that holds the current generation. */
  private side = 0
  /** The areas that were written before this generation, and before the last. The other side is not their own past, so they must be stepped. */
  private edited: [Area[], Area[]] = [[], []]

  constructor(
    private readonly rule: BitwiseRule,
    private readonly board: SharedBoard,
    /** The border's copies lie at the layout's end. */
    private readonly copyCount: number,
    private readonly threads?: Threads,
  ) {
    const {
      grid: { width, height },
      kinds,
      masks,
    } = (this.layout = board.layout)
    this.kernel = startKernel(board)
    this.stepGroups = groupStepper(this.kernel, this.layout)
    this.words = new Int32Array(board.memory.buffer)
    this.bytes = new Uint8Array(board.memory.buffer)
    new Uint16Array(board.memory.buffer, this.layout.places).set(bitPlaces())
    // Kind 1 is a whole block. Kind 2 is in the last column, 3 in the last row, and 4 in both.
    for (let y = 0; y < height; y += BLOCK_HEIGHT) {
      const [first, last] = [0, width - 1].map((x) => kinds + blockAt(this.layout, x, y))
      this.bytes.fill(y + BLOCK_HEIGHT < height ? 1 : 3, first, last + 1)[last]++
    }
    for (let kind = 1; kind <= 4; kind++) {
      const [columns, rows] = [
        kind % 2 === 0 ? ((width - 1) % BLOCK_WIDTH) + 1 : BLOCK_WIDTH,
        kind > 2 ? ((height - 1) % BLOCK_HEIGHT) + 1 : BLOCK_HEIGHT,
      ]
      for (let y = 0; y < rows; y++)
        this.words[(masks + kind * BLOCK_BYTES) / 4 + wordAt(this.layout, 0, y)] = spanMask(0, columns)
    }
  }

  async seed(key: SoupKey): Promise<void> {
    const {
      grid: { width, height },
      planes,
      planeBytes,
    } = this.layout
    const { words } = this
    for (let plane = 0; plane < planes; plane++)
      words.fill(
        0,
        this.rowStart(plane, 0, 0),
        this.rowStart(plane, 0, 0) + planeBytes / 4 - 16 * (this.layout.pitch + 1),
      )
    for (let y = 0; y < height && key.threshold > 0; y++)
      for (let column = 0, at = this.rowStart(0, 0, y); column * 32 < width; column++, at += 16)
        words[at] = soupWord(key, column, y) & spanMask(0, width - column * 32)
    this.edited = [[{ x: 0, y: 0, width, height }], []]
  }

  write(part: Bitmap, x: number, y: number): void {
    const { words } = this
    for (let plane = 0, from = 0; plane < this.layout.planes; plane++)
      for (let row = 0; row < part.height; row++)
        for (let at = this.rowStart(plane, x, y + row), end = from + part.stride; from < end; at += 16)
          words[at] = part.words[from++]
    this.edited[0].push({ x, y, width: part.width, height: part.height })
  }

  async read(area: Area): Promise<Bitmap> {
    return this.copy(area)
  }

  advance(generations: number, budgetMs: number, parity = 0, sparks?: SparkBatches): Slice {
    return stepFor(generations, budgetMs, (done) => {
      this.step((parity + done) & 1)
      const cells = sparks?.after(done + 1)
      if (cells) this.drawSparks(cells)
    })
  }

  async stats(within: Area): Promise<BoardStats> {
    let [population, bounds]: [number, Rect | null] = [0, null]
    for (const band of this.bands(within, 1)) {
      const part = measureBitmap(this.copy(band))
      population += part.population
      if (part.bounds) bounds = union(bounds, rectWithin(rect(band.x, band.y, 0, 0), part.bounds))
    }
    return { population, bounds: bounds && areaWithin(rect(0, 0, 0, 0), bounds) }
  }

  sample(blocks: Area, level: number, quadStep = 1): Uint8Array {
    const side = 2 ** level
    const texels = new Uint8Array(4 * blocks.width * blocks.height)
    const x = (blocks.x * side) & ~31
    const area = {
      x,
      y: blocks.y * side,
      width: (blocks.x + blocks.width) * side - x,
      height: blocks.height * side,
    }
    for (const band of this.bands(area, side)) {
      const rows = { ...blocks, y: band.y / side, height: Math.ceil(band.height / side) }
      // A band starts on a whole quad of rows, as the board does.
      const whole = { ...band, y: band.y & ~3, height: band.height + (band.y & 3) }
      texels.set(
        sampleBitmap(this.copy(whole, quadStep), this.rule, rows, level, quadStep, whole),
        4 * (rows.y - blocks.y) * blocks.width,
      )
    }
    return texels
  }

  dispose(): void {
    this.pool?.dispose()
  }

  private drawSparks(cells: Int32Array): void {
    for (let i = 0; i < cells.length; i += 2) {
      const [x, y] = [cells[i], cells[i + 1]]
      for (let plane = 1; plane < this.layout.planes; plane++)
        this.words[this.rowStart(plane, x, y)] &= ~(1 << x)
      this.words[this.rowStart(0, x, y)] |= 1 << x
      this.edited[0].push({ x, y, width: 1, height: 1 })
    }
  }

  private rowStart(plane: number, x: number, y: number): number {
    return (this.layout.cells[this.side] + plane * this.layout.planeBytes) / 4 + wordAt(this.layout, x, y)
  }

  /** The part of an area that is on the board, in bands whose heights are multiples of `unit`. */
  private bands({ x, y, ...size }: Area, unit: number): Area[] {
    const [width, height] = [
      Math.min(size.width, this.layout.grid.width - x),
      Math.min(size.height, this.layout.grid.height - y),
    ]
    const rows = Math.ceil((32 * BAND_WORDS) / width / unit) * unit
    return Array.from({ length: width > 0 ? Math.ceil(height / rows) : 0 }, (_, i) => ({
      x,
      y: y + i * rows,
      width,
      height: Math.min(rows, height - i * rows),
    }))
  }

  /** An area that starts at a whole word. Of its quads of rows, only one in `quadStep` is filled in. */
  private copy({ x, y, width, height }: Area, quadStep = 1): Bitmap {
    const [{ words }, part] = [this, createBitmap(width, height, this.layout.planes)]
    const lastMask = spanMask(0, ((width - 1) & 31) + 1)
    for (let plane = 0; plane < part.planes; plane++) {
      for (let row = 0; row < height; row += row % 4 < 3 ? 1 : 4 * quadStep - 3) {
        let to = (plane * height + row) * part.stride
        for (let at = this.rowStart(plane, x, y + row), end = to + part.stride; to < end; at += 16)
          part.words[to++] = words[at]
        part.words[to - 1] &= lastMask
      }
    }
    return part
  }

  private step(parity: number): void {
    const { threads, layout, edited } = this
    this.words.fill(-parity, layout.masks / 4, layout.masks / 4 + 4)
    if (edited[0].length + edited[1].length > 0) {
      for (const areas of edited) for (const area of areas) this.wake(area)
      this.edited = [[], edited[0]]
    }
    this.copyBorder()
    this.side = 1 - this.side
    this.awakeBlocks =
      threads && this.awakeBlocks >= MIN_THREADED_BLOCKS
        ? (this.pool ??= new ThreadPool(threads, this.board, this.stepGroups)).step(this.side)
        : this.stepGroups(this.side, 0, layout.groups)
  }

  /** Makes the blocks of an area count as changed. */
  private wake({ x, y, width, height }: Area): void {
    const flags = this.layout.flags[this.side]
    for (let top = y - (y % BLOCK_HEIGHT); top < y + height; top += BLOCK_HEIGHT)
      this.bytes.fill(
        ALL_FLAGS,
        flags + blockAt(this.layout, x, top),
        flags + blockAt(this.layout, x + width - 1, top) + 1,
      )
  }

  private copyBorder(): void {
    const { cells, groups, pitch, end } = this.layout
    const [flags, blocks] = [this.layout.flags[this.side], groups * GROUP_BLOCKS]
    // The kernel clears the flags of its own groups.
    this.bytes.fill(0, flags - pitch - 1, flags).fill(0, flags + blocks, flags + blocks + pitch + 1)
    if (this.copyCount > 0) this.kernel.copyBorder(this.copyCount, end, cells[this.side], flags)
  }
}
