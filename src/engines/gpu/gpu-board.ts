import sampleSource from '../../../shaders/sample.frag.glsl?raw'
import seedSource from '../../../shaders/seed.frag.glsl?raw'
import { type Bitmap, planesFor } from '../../core/bitmap.ts'
import { lowestBit } from '../../core/bits.ts'
import type { Grid } from '../../core/grid.ts'
import type { Area } from '../../core/rect.ts'
import type { Rule } from '../../core/rule.ts'
import { DENSITY_BITS, type SoupKey } from '../../core/soup.ts'
import type { Board, BoardStats, Slice } from '../board/board.ts'
import { borderReach } from './border.ts'
import type { GpuContext } from './context.ts'
import { countCells } from './count.ts'
import type { KernelShape } from './kernel.ts'
import { Pacer } from './pacer.ts'
import { fitShape, shapesFor } from './shapes.ts'
import { Stepper } from './stepper.ts'
import { BoardStorage, tallestBoard } from './storage.ts'
import type { Surface } from './surface.ts'
import { readBitmap, writeBitmap } from './transfer.ts'

/** What a board needs from the device that it lives on. */
export interface BoardHost {
  readonly context: GpuContext
  /** Where samples are left for the renderer. */
  readonly samples: Surface
  readonly skipping: boolean
  /** The best kernel known for a board of this many cells. It may change while a board lives. */
  shapeFor(cells: number): KernelShape
  /** Whether a deep kernel has passed its self-test, or a promise while that is under way. */
  trusts(shape: KernelShape): boolean | Promise<void>
}

/** A board in ping-pong textures, one bit a cell. */
export class GpuBoard implements Board {
  private readonly host: BoardHost
  private readonly rule: Rule
  private readonly grid: Grid
  private readonly pacer: Pacer
  /** The host's choice, and that choice fitted to this board's rule. */
  private chosen: KernelShape
  private shape: KernelShape
  private readonly storage: BoardStorage
  private readonly stepper: Stepper
  private disposed = false

  constructor(host: BoardHost, rule: Rule, grid: Grid) {
    const { context, skipping } = host
    this.host = host
    this.rule = rule
    this.grid = grid
    this.pacer = new Pacer(context.fences, grid.width * grid.height)
    this.chosen = host.shapeFor(grid.width * grid.height)
    // Short tiles make a tall texture, so the tallest boards take the tallest tiles whatever the probe chose.
    if (grid.height > tallestBoard(context, this.chosen.layers))
      this.chosen = shapesFor(context.maxTargets)[0]
    this.shape = fitShape(this.chosen, rule, context.maxTargets)
    this.storage = new BoardStorage(context, grid, planesFor(rule.states), this.shape.layers)
    this.stepper = new Stepper(this.storage, rule, grid, skipping)
  }

  async seed({ a, b, threshold }: SoupKey): Promise<void> {
    const { storage } = this
    const uniforms = {
      u_key: [a, b],
      u_threshold: threshold,
      u_firstBit: lowestBit(threshold | (1 << DENSITY_BITS)),
    }
    const passes = storage.tilePasses(seedSource, { DENSITY_BITS })
    for (const band of storage.bands(storage.tiles)) {
      // A huge board is seeded a band at a time, so that frames are drawn between them and disposing it stops the work.
      if (band.y > 0) await storage.context.fences.finished()
      if (this.disposed) return
      storage.draw(passes, storage.front, band, uniforms)
    }
    this.stepper.invalidate(threshold > 2 ** DENSITY_BITS / 16)
    this.pacer.forget()
  }

  write(bitmap: Bitmap, x: number, y: number): void {
    // A deleted texture cannot be bound, so the cells would land in whichever board's texture was bound last.
    if (this.disposed) return
    writeBitmap(this.storage, bitmap, x, y)
    this.stepper.invalidate(false)
    this.pacer.forget()
  }

  read(area: Area): Promise<Bitmap> {
    return readBitmap(this.storage, area)
  }

  advance(generations: number, budgetMs: number): Slice {
    if (this.disposed) throw new DOMException('The board was disposed.', 'AbortError')
    this.followHost()
    let { shape } = this
    const deep =
      shape.depth > 1 &&
      shape.depth <= Math.min(generations, borderReach(this.grid)) &&
      this.host.trusts(this.chosen)
    if (deep instanceof Promise) return { done: 0, ready: deep }
    if (!deep) shape = { ...shape, depth: 1, unrolled: false }

    const startMs = performance.now()
    const passes = Math.min(
      Math.floor(generations / shape.depth),
      this.pacer.passesFor(budgetMs, shape.depth),
    )
    this.stepper.run(shape, passes)
    const done = passes * shape.depth
    const { own, previous } = this.pacer.submitted(done, startMs, budgetMs, this.stepper.isSkipping)
    // The last batch of a request is not waited for, so that whatever comes next is queued right behind it.
    return { done, ready: generations - done < this.shape.depth ? previous : own }
  }

  stats(within: Area): Promise<BoardStats> {
    return countCells(this.storage, within)
  }

  sample(blocks: Area, level: number): null {
    const { storage } = this
    const { samples } = this.host
    const pass = storage.pass(sampleSource, { SINGLE_CELLS: level === 0 })
    const uniforms = {
      ...storage.uniforms(),
      u_firstBlock: [blocks.x, blocks.y],
      u_side: 2 ** level,
      u_states: this.rule.states,
    }
    samples.reserve(blocks.width, blocks.height)
    storage.inBands({ ...blocks, x: 0, y: 0 }, 4 ** level, (band) => pass(samples.target, band, uniforms))
    return null
  }

  dispose(): void {
    this.disposed = true
    this.stepper.dispose()
    this.storage.dispose()
  }

  /** Takes up the probe's choice if it has the same layout. One with another layout is for later boards. */
  private followHost(): void {
    const chosen = this.host.shapeFor(this.grid.width * this.grid.height)
    if (chosen === this.chosen || chosen.layers !== this.chosen.layers) return
    this.chosen = chosen
    this.shape = fitShape(chosen, this.rule, this.host.context.maxTargets)
  }
}
