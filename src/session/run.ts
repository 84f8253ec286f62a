import { planesFor } from '../core/bitmap.ts'
import type { Progress, Stats } from '../core/engine.ts'
import type { Pattern } from '../core/pattern.ts'
import type { Rect } from '../core/rect.ts'
import type { Moment, Timeline } from '../document/timeline.ts'
import { ENGINES } from '../engines/catalogue.ts'
import { liesOn, Replay } from '../engines/replay.ts'
import type { SparkingEngine } from '../engines/sparking-engine.ts'
import { Checkpoints } from './checkpoints.ts'

/** A checkpoint is taken after this much work, or after this many times its own cost if that is more. */
const MIN_CHECKPOINT_GAP_MS = 45
const CHECKPOINT_GAP_FACTOR = 40
/** About how many cells a millisecond a board is read back at. */
const READ_CELLS_PER_MS = 1.5e6
/** Far from the end of a seek, nobody is about to step back, so the gap is a share of the time left, up to this. */
const MAX_CHECKPOINT_GAP_MS = 1000
/** A checkpoint ahead is worth loading only if it saves more steps than this. */
const MIN_SHORTCUT = 64n

/** A replay that can also go back, since it leaves checkpoints. Runs may share those, as each says which timeline it lies on. */
export class Run extends Replay {
  /** false stops it leaving checkpoints, as for a second run that should not crowd out the first one's. */
  leavesCheckpoints = true
  private isLoaded = false
  private isSeeking = false
  /** Work that a replay would have to repeat, and what a checkpoint costs. */
  private unsavedMs = 0
  private lastReadMs = 2
  /** The area of the cells' bounding box, if they have been counted since the board was loaded. */
  private spreadCells: number | null = null

  constructor(
    engine: SparkingEngine,
    timeline: Timeline,
    private readonly checkpoints: Checkpoints,
  ) {
    super(engine, timeline)
  }

  /** The bits in the bounding box of a board's cells. A tree has no board. */
  get boardCells(): number {
    const { rule, grid } = this.timeline.origin.world
    if (ENGINES[this.engine.kind].isTree) return 0
    return (this.spreadCells ?? (grid ? grid.width * grid.height : 0)) * planesFor(rule.states)
  }

  /** The bits that counting or reading the board would visit now. Between counts, that outgrows the bounding box. */
  get queryCells(): number {
    const { spanCells } = this.engine
    return spanCells === undefined
      ? this.boardCells
      : spanCells * planesFor(this.timeline.origin.world.rule.states)
  }

  /** Puts the engine on a moment's timeline, which has the same world, as near before it as can be had without stepping. */
  async approach(moment: Moment): Promise<void> {
    const checkpoint = this.checkpoints.nearest(moment, moment.generation)
    const isOnTheWay = this.isLoaded && this.generation <= moment.generation && liesOn(this.position, moment)
    // Until this is done, the engine may hold anything.
    this.isLoaded = false
    if (isOnTheWay && (checkpoint?.generation ?? 0n) <= this.generation + MIN_SHORTCUT) {
      const startMs = performance.now()
      await this.switchTo(moment)
      this.spent(performance.now() - startMs)
    } else {
      await this.load(moment, checkpoint)
      this.spreadCells = null
      this.unsavedMs = 0
    }
    this.isLoaded = true
  }

  override async advance(target: bigint, budgetMs: number): Promise<void> {
    const [from, startMs] = [this.generation, performance.now()]
    await super.advance(target, budgetMs)
    const workMs = performance.now() - startMs
    const leftMs = this.isSeeking
      ? (workMs * Number(target - this.generation)) / Number(this.generation - from || 1n)
      : 0
    this.spent(workMs, Math.min(MAX_CHECKPOINT_GAP_MS, leftMs / 2))
  }

  /** Counts time that the engine was known to be at work, and leaves a checkpoint if enough has gone by. */
  spent(workMs: number, minGapMs = 0): void {
    this.unsavedMs += workMs
    const costMs = ENGINES[this.engine.kind].isTree ? this.lastReadMs : this.queryCells / READ_CELLS_PER_MS
    if (this.unsavedMs >= Math.max(MIN_CHECKPOINT_GAP_MS, minGapMs, CHECKPOINT_GAP_FACTOR * costMs))
      void this.checkpoint()
  }

  /** Goes to a generation, earlier or later. */
  async seek(generation: bigint, progress?: Progress): Promise<void> {
    const shortcut = this.checkpoints.nearest(this.timeline, generation)?.generation ?? 0n
    if (generation < this.generation || shortcut > this.generation + MIN_SHORTCUT)
      await this.approach({ ...this.timeline, generation })
    this.isSeeking = true
    await this.runTo(generation, progress).finally(() => (this.isSeeking = false))
  }

  /** This also waits for the device to finish. */
  async count(): Promise<Stats> {
    const { timeline } = this
    const stats = await this.engine.stats()
    if (timeline === this.timeline)
      this.spreadCells = stats.bounds ? Number(stats.bounds.width * stats.bounds.height) : 0
    return stats
  }

  /** The cells in a rectangle, or the whole board. */
  async read(rect?: Rect): Promise<Pattern> {
    return { ...this.timeline.origin.world, ...(await this.engine.read(rect)) }
  }

  /** Saves the board as it is now. The run need not wait for it. */
  async checkpoint(): Promise<void> {
    this.unsavedMs = 0
    if (!this.leavesCheckpoints || this.queryCells / 8 >= this.checkpoints.budgetBytes / 2) return
    const [{ position }, startMs] = [this, performance.now()]
    // A failed read costs only a longer replay. Whatever broke is reported by the next step.
    const snapshot = await this.engine.readBoth().catch(() => null)
    this.lastReadMs = performance.now() - startMs
    if (snapshot) this.checkpoints.add({ ...position, ...snapshot }, this.timeline)
  }
}
