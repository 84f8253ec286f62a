import { type Bitmap, planesFor } from '../../core/bitmap.ts'
import type { Grid } from '../../core/grid.ts'
import { MAX_CPU_CELLS } from '../../core/limits.ts'
import type { BitwiseRule } from '../../core/rule.ts'
import { checkCapacity, MemoryBoard } from '../board/memory-board.ts'
import { perRule } from '../logic/per-rule.ts'
import { ThreadPool, type Threads } from './thread-pool.ts'
import { layOut } from './layout.ts'
import { allocate } from './memory.ts'
import { stripModule } from './strip-kernel.ts'
import { Strips, type SharedBoard } from './strips.ts'

/** With fewer blocks awake, one thread has finished before several could agree to start. */
const MIN_THREADED_BLOCKS = 512

const [ownModule, sharedModule] = [false, true].map((shared) =>
  perRule((rule: BitwiseRule) => WebAssembly.compile(stripModule(rule, shared))),
)

export async function createCpuBoard(rule: BitwiseRule, grid: Grid, threads?: Threads): Promise<CpuBoard> {
  checkCapacity(rule, grid, MAX_CPU_CELLS)
  const planes = planesFor(rule.states)
  const shared = threads !== undefined && threads.countFor(grid) > 1
  const module = await (shared ? sharedModule : ownModule)(rule)
  const { memory, base } = allocate(layOut(grid, planes, 0).end, shared)
  const board = { module, memory, layout: layOut(grid, planes, base) }
  return new CpuBoard(rule, board, await Strips.start(board), shared ? threads : undefined)
}

/** The CPU engine's board, which WebAssembly steps 128 cells at a time. docs/cpu-engine.md gives the design. */
class CpuBoard extends MemoryBoard {
  /** The blocks that the last generation had to step. */
  awakeBlocks = 0
  private readonly threads?: Threads
  private pool?: ThreadPool
  /** The side that holds the current generation. */
  private side = 0
  private hasBorder = false
  /** Generations in which every block is stepped, because the other side is not yet the board's own past. */
  private fullSteps = 2

  constructor(
    rule: BitwiseRule,
    private readonly board: SharedBoard,
    private readonly strips: Strips,
    threads?: Threads,
  ) {
    super(rule, board.layout.grid)
    this.threads = threads
  }

  override dispose(): void {
    this.pool?.dispose()
  }

  /** With the border empty, the spare vectors and rows are just dead cells to the right and below. */
  protected cells(): Bitmap {
    if (this.hasBorder) this.strips.clearBorder(this.side)
    this.hasBorder = false
    const { cells, planes, stride, planeBytes } = this.board.layout
    const words = new Uint32Array(this.board.memory.buffer, cells[this.side], (planes * planeBytes) / 4)
    return { width: stride * 8, height: planeBytes / stride, planes, stride: stride / 4, words }
  }

  protected override cellsToEdit(): Bitmap {
    this.fullSteps = 2
    return this.cells()
  }

  protected step(parity: number): void {
    const { strips, threads, board } = this
    strips.setParity(parity)
    if (!this.hasBorder) strips.fillBorder(this.side)
    this.hasBorder = true
    if (this.fullSteps > 0) {
      strips.wake(this.side)
      this.fullSteps--
    }
    this.side = 1 - this.side
    this.awakeBlocks =
      threads && this.awakeBlocks >= MIN_THREADED_BLOCKS
        ? (this.pool ??= new ThreadPool(threads, board, strips)).step(this.side)
        : strips.step(this.side, 0, board.layout.strips)
    strips.finish(this.side)
  }
}
