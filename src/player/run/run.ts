import { planesFor } from '../../core/bitmap.ts'
import type { Edit, Progress, Stats, TwinEdit } from '../../core/engine.ts'
import { InputError } from '../../core/errors.ts'
import type { Pattern } from '../../core/pattern.ts'
import { minBig, type Rect } from '../../core/rect.ts'
import { firstGeneration, lastInfluence, type Moment, type Timeline, withEdits } from '../../core/timeline.ts'
import { ENGINES } from '../../engines/catalogue.ts'
import type { TwinEngine } from '../../engines/twin/twin-engine.ts'
import type { Picture } from '../../view/picture.ts'
import { type Checkpoints, HISTORY_BYTES } from '../history/checkpoints.ts'
import type { Log } from '../watch/log.ts'

/** A checkpoint is taken after this much work, or after this many times its own cost if that is more. */
const MIN_CHECKPOINT_GAP_MS = 45
const CHECKPOINT_GAP_FACTOR = 40
/** About how many cells a millisecond a board is read back at. */
const READ_CELLS_PER_MS = 1.5e6
/** Far from the end of a journey, nobody is about to step back, so the gap is a share of the time left, up to this. */
const MAX_CHECKPOINT_GAP_MS = 1000
const SLICE_MS = 60

/** What a run is given. Runs may share checkpoints and a log, since each entry says which timeline it is true of. */
export interface RunSupplies {
  readonly checkpoints: Checkpoints
  readonly log: Log
  createPicture(): Picture
}

/** An engine that stands at one generation of a timeline and moves along it both ways, with its history and picture. */
export class Run {
  readonly engine: TwinEngine
  timeline: Timeline
  generation = 0n
  /** The latest count on this timeline. While the run moves, it is of a generation or so before. */
  latest: Stats = { generation: 0n, population: 0n, bounds: null }
  /** false stops it leaving checkpoints, as for a side trip that should not crowd out the main run's. */
  leavesCheckpoints = true
  private readonly supplies: RunSupplies
  private ownPicture: Picture | null = null
  private applied = 0
  /** Work that a replay would have to repeat, and what a checkpoint costs. */
  private unsavedMs = 0
  private lastReadMs = 2
  /** The area of the cells' bounding box, if they have been counted since the board was loaded. */
  private spreadCells: number | null = null

  constructor(engine: TwinEngine, timeline: Timeline, supplies: RunSupplies) {
    this.engine = engine
    this.timeline = timeline
    this.supplies = supplies
  }

  get moment(): Moment {
    return { timeline: this.timeline, generation: this.generation }
  }

  get picture(): Picture {
    return (this.ownPicture ??= this.supplies.createPicture())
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

  /** Puts the engine on a timeline of the same world, as near before a generation as history allows. */
  async rewind({ timeline, generation }: Moment): Promise<void> {
    const checkpoint = this.supplies.checkpoints.nearest(timeline, generation)
    await this.engine.load(checkpoint ?? timeline.origin.start)
    this.spreadCells = null
    this.timeline = timeline
    this.generation = checkpoint?.generation ?? firstGeneration(timeline)
    this.applied = checkpoint?.applied ?? 0
    this.unsavedMs = 0
    await this.applyDueEdits()
  }

  /** One slice of work towards a later generation. */
  async advance(target: bigint, budgetMs: number, isJourney = false): Promise<void> {
    const [from, startMs] = [this.generation, performance.now()]
    const stop = minBig(target, this.timeline.edits.at(this.applied)?.generation ?? target)
    this.generation = await this.engine.advance(stop - this.generation, budgetMs)
    await this.applyDueEdits()
    const workMs = performance.now() - startMs
    const leftMs = isJourney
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

  async seek(target: bigint, { signal, onProgress }: Progress = {}): Promise<void> {
    const { timeline } = this
    const first = firstGeneration(timeline)
    if (target < first)
      throw new InputError(`Generation ${target} is before this run, which starts at ${first}.`)
    // A checkpoint ahead is worth loading only if it saves more than a few steps.
    const shortcut = this.supplies.checkpoints.nearest(timeline, target)?.generation ?? first
    if (target < this.generation || shortcut > this.generation + 64n)
      await this.rewind({ timeline, generation: target })
    while (this.generation < target) {
      signal?.throwIfAborted()
      await this.advance(target, SLICE_MS, true)
      await onProgress?.(this.generation)
    }
  }

  /** Changes the board now. Edits that had been made later in the run are dropped. */
  async edit(edit: Edit | TwinEdit): Promise<void> {
    const startMs = performance.now()
    await this.engine.write(edit)
    this.timeline = withEdits(this.moment, [edit]).timeline
    this.applied++
    this.spent(performance.now() - startMs)
  }

  /** Counts the cells, and logs the population. This also waits for the device to finish. */
  async count(): Promise<Stats> {
    const { timeline } = this
    const stats = await this.engine.stats()
    this.supplies.log.addCount({ timeline, generation: stats.generation }, stats)
    if (timeline !== this.timeline) return stats
    this.spreadCells = stats.bounds ? Number(stats.bounds.width * stats.bounds.height) : 0
    return (this.latest = stats)
  }

  /** The cells in a rectangle, or the whole board. */
  async read(rect?: Rect): Promise<Pattern> {
    const { world, about } = this.timeline.origin
    return { ...about, ...world, ...(await this.engine.read(rect)) }
  }

  /** Saves the board as it is now. The run need not wait for it. */
  async checkpoint(): Promise<void> {
    this.unsavedMs = 0
    if (!this.leavesCheckpoints || this.queryCells / 8 > HISTORY_BYTES / 2) return
    const { timeline, applied } = this
    const startMs = performance.now()
    // A failed read costs only a longer replay. Whatever broke is reported by the next step.
    const snapshot = await this.engine.readBoth().catch(() => null)
    this.lastReadMs = performance.now() - startMs
    if (!snapshot) return
    const after = lastInfluence(timeline, applied)
    this.supplies.checkpoints.add({ ...snapshot, applied, after }, this.timeline)
  }

  dispose(): void {
    this.engine.dispose()
    this.ownPicture?.dispose()
  }

  private async applyDueEdits(): Promise<void> {
    const { edits } = this.timeline
    for (; edits.at(this.applied)?.generation === this.generation; this.applied++)
      await this.engine.write(edits[this.applied].edit)
  }
}
