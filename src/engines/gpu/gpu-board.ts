import sampleSource from '../../../shaders/sample.frag.glsl?raw'
import { type Bitmap, planesFor } from '../../core/bitmap.ts'
import type { Grid } from '../../core/grid.ts'
import type { Area } from '../../core/rect.ts'
import { isBitwise, type Rule } from '../../core/rule.ts'
import { shadedStates } from '../../core/sample.ts'
import { DENSITY_BITS, type Soup, type SoupKey } from '../../core/soup.ts'
import { SPARK_LENGTH, SPARK_PERIOD } from '../../core/sparks.ts'
import type { Board, BoardStats, Slice, SparkBatches } from '../board/board.ts'
import { borderReach } from './border.ts'
import type { CellStepper } from './cellwise/cell-stepper.ts'
import type { GpuContext } from './context.ts'
import { countCells } from './count.ts'
import { DriverFaultError } from './errors.ts'
import type { KernelShape } from './kernel.ts'
import { Pacer } from './pacer.ts'
import { seedBoard, seedSoup } from './seeding.ts'
import { fitShape, oneAtATime, shapesFor } from './shapes.ts'
import type { SparkWriter } from './spark-writer.ts'
import { Stepper, type Stepping } from './stepper.ts'
import { BoardStorage, tallestBoard } from './storage.ts'
import type { Surface } from './surface.ts'
import { readBitmap, writeBitmap } from './transfer.ts'

/** About how many times longer a cell takes with a texel to itself. */
const CELLWISE_COST = 100

/** A batch with this many numbers for each cell of the board keeps most tiles awake. That is half a spark a generation for 2^20 cells. */
const BUSY_SPARKS = (0.5 * SPARK_PERIOD * SPARK_LENGTH) / 2 ** 20

/** A job that a board's programs must be seen to do right. Its name completes "failed a test of". */
export interface Trial {
  readonly job: 'stepping' | 'counting and drawing' | 'skipping' | 'shaping a soup' | 'sparks'
  readonly rule: Rule
  readonly grid: Grid
  readonly shape: KernelShape
}

/** What a board needs from the device that it lives on. */
export interface BoardHost {
  readonly context: GpuContext
  /** Where samples are left for the renderer. */
  readonly samples: Surface
  /** A board of fewer tiles than this skips nothing. */
  readonly minSkippingTiles: number
  /** The best kernel known for a board of this many cells. It may change while a board lives. */
  shapeFor(cells: number): KernelShape
  /** Whether a trial has been passed, or a promise of that while it is under way. */
  trusts(trial: Trial): boolean | Promise<boolean>
}

/** A board in ping-pong textures, one bit a cell. */
export class GpuBoard implements Board {
  private readonly pacer: Pacer
  /** The host's choice, and that choice fitted to this board's rule. */
  private chosen: KernelShape
  private shape: KernelShape
  private readonly reach: number
  private readonly storage: BoardStorage
  private readonly stepper: Stepping
  private sparkWriter?: SparkWriter

  /** An empty board that has passed the trials which it cannot do without. */
  static async create(host: BoardHost, rule: Rule, grid: Grid): Promise<GpuBoard> {
    const board = await GpuBoard.untested(host, rule, grid)
    try {
      await Promise.all([board.require('stepping'), board.require('counting and drawing')])
      return board
    } catch (error) {
      board.dispose()
      throw error
    }
  }

  static async untested(host: BoardHost, rule: Rule, grid: Grid): Promise<GpuBoard> {
    const cellwise = isBitwise(rule) ? undefined : await import('./cellwise/cell-stepper.ts')
    return new GpuBoard(host, rule, grid, cellwise?.CellStepper)
  }

  /** A rule that is not bitwise needs `Cellwise`, whose code loads on demand. */
  constructor(
    private readonly host: BoardHost,
    private readonly rule: Rule,
    private readonly grid: Grid,
    Cellwise?: typeof CellStepper,
  ) {
    const { context } = host
    this.reach = borderReach(rule, grid)
    this.pacer = new Pacer(context, grid.width * grid.height * (isBitwise(rule) ? 1 : CELLWISE_COST))
    this.chosen = host.shapeFor(grid.width * grid.height)
    // Short tiles make a tall texture, so the tallest boards take the tallest tiles whatever was chosen.
    if (grid.height > tallestBoard(context, this.chosen.layers)) this.chosen = shapesFor(context)[0]
    this.shape = fitShape(this.chosen, rule, grid, context)
    const storage = (this.storage = new BoardStorage(
      context,
      grid,
      planesFor(rule.states),
      this.shape.layers,
      this.shape.columns,
    ))
    const skips = storage.tiles.width * storage.tiles.height >= host.minSkippingTiles
    try {
      this.stepper = isBitwise(rule)
        ? new Stepper(storage, rule, skips ? () => this.trusts('skipping') === true : null)
        : new Cellwise!(storage, rule)
    } catch (error) {
      storage.dispose()
      throw error
    }
  }

  /** Compiles the board's kernel without making the page wait. */
  prepare(): Promise<unknown> {
    return this.stepper.prepare(this.shape)
  }

  async seed(key: SoupKey): Promise<void> {
    await seedBoard(this.storage, key)
    this.written(key.threshold > 2 ** DENSITY_BITS / 16)
  }

  async seedSoup(soup: Soup, area: Area): Promise<void> {
    await this.require('shaping a soup')
    await seedSoup(this.storage, soup, area)
    this.written(false)
  }

  write(bitmap: Bitmap, x: number, y: number): void {
    // A deleted texture cannot be bound, so the cells would land in whichever board's texture was bound last.
    if (this.storage.disposed) return
    writeBitmap(this.storage, bitmap, x, y)
    this.written(false)
  }

  read(area: Area): Promise<Bitmap> {
    return readBitmap(this.storage, area)
  }

  async prepareSparks(): Promise<void> {
    if (this.sparkWriter) return
    const [{ SparkWriter }] = await Promise.all([import('./spark-writer.ts'), this.require('sparks')])
    if (this.storage.disposed) return
    this.sparkWriter = new SparkWriter(this.storage)
    await this.sparkWriter.prepare()
  }

  advance(asked: number, budgetMs: number, parity = 0, sparks?: SparkBatches): Slice {
    // Deep passes must end where sparks fall.
    const generations =
      sparks && sparks.wait % this.shape.generations > 0 ? Math.min(asked, sparks.wait) : asked
    if (this.storage.disposed) throw new DOMException('The board was disposed.', 'AbortError')
    this.followHost()
    const each = this.shape.generations
    const isDeep =
      each > 1 && each <= Math.min(generations, this.reach) && this.trusts('stepping', this.shape)
    // A caller with no budget is playing, and goes on a generation at a time while the deep kernel is tried.
    if (isDeep instanceof Promise && budgetMs < Infinity) return { done: 0, ready: isDeep }
    const shape = isDeep === true ? this.shape : oneAtATime(this.shape)
    const wanted = Math.floor(generations / shape.generations)

    const startMs = performance.now()
    const passes = Math.min(wanted, this.pacer.passesFor(budgetMs, shape.generations))
    const done = passes * shape.generations
    for (let from = 0, to = sparks?.wait ?? done; from < done; from = to, to += SPARK_PERIOD) {
      this.stepper.run(shape, (Math.min(to, done) - from) / shape.generations, parity + from)
      const cells = to <= done ? sparks?.after(to) : undefined
      if (!cells?.length) continue
      this.sparkWriter!.write(cells)
      this.stepper.invalidate(cells.length > BUSY_SPARKS * this.grid.width * this.grid.height)
    }
    if (budgetMs === Infinity) return { done }
    return { done, ready: this.pacer.submitted(done, startMs, budgetMs, this.stepper.isSkipping) }
  }

  stats(within: Area): Promise<BoardStats> {
    return countCells(this.storage, within)
  }

  sample(blocks: Area, level: number, quadStep = 1): null {
    const { storage } = this
    const { samples } = this.host
    const states = shadedStates(this.rule, level)
    const pass = storage.pass(sampleSource, { SINGLE_CELLS: level === 0, SHADED: states > 2 })
    const uniforms = {
      ...storage.uniforms(),
      u_firstBlock: [blocks.x, blocks.y],
      u_side: 2 ** level,
      u_quadStep: quadStep,
      u_states: states,
    }
    samples.reserve(blocks.width, blocks.height)
    storage.inBands({ ...blocks, x: 0, y: 0 }, 4 ** level / quadStep, (band) =>
      pass(samples.target, band, uniforms),
    )
    return null
  }

  dispose(): void {
    this.sparkWriter?.dispose()
    this.stepper.dispose()
    this.storage.dispose()
  }

  private trusts(job: Trial['job'], shape = oneAtATime(this.shape)): boolean | Promise<boolean> {
    return this.host.trusts({ job, shape, rule: this.rule, grid: this.grid })
  }

  private async require(job: Trial['job']): Promise<void> {
    if (!(await this.trusts(job))) throw new DriverFaultError(job)
  }

  private written(isBusy: boolean): void {
    this.stepper.invalidate(isBusy)
    this.pacer.forget()
  }

  /** Takes up the probe's choice if it has the same layout. One with another layout is for later boards. */
  private followHost(): void {
    const chosen = this.host.shapeFor(this.grid.width * this.grid.height)
    if (
      chosen === this.chosen ||
      chosen.layers !== this.chosen.layers ||
      chosen.columns !== this.chosen.columns
    )
      return
    this.chosen = chosen
    this.shape = fitShape(chosen, this.rule, this.grid, this.host.context)
  }
}
