import { planesFor } from '../core/bitmap.ts'
import type { Edit, Engine, Progress, Start, Stats } from '../core/engine.ts'
import { InputError } from '../core/errors.ts'
import { minBig } from '../core/rect.ts'
import { type Checkpoints, HISTORY_BYTES, lastInfluence } from './history/checkpoints.ts'
import { firstGeneration, type Origin, type Timeline } from './history/timeline.ts'

/** A checkpoint is taken after this much work, or after this many times its own cost if that is more. */
const MIN_CHECKPOINT_GAP_MS = 45
const CHECKPOINT_GAP_FACTOR = 40
/** About how many cells a millisecond a board is read back at. */
const READ_CELLS_PER_MS = 1.5e6
/** Far from the end of a journey, nobody is about to step back, so the gap is a share of the time left, up to this. */
const MAX_CHECKPOINT_GAP_MS = 1000
const SLICE_MS = 60

/** An engine that stands at one generation of a timeline, and can be moved along it in both directions. */
export class Run {
  readonly engine: Engine
  timeline: Timeline
  generation = 0n
  /** false stops it leaving checkpoints, as for a side trip that should not crowd out the main run's. */
  records = true
  private readonly checkpoints: Checkpoints
  private readonly startOf: (origin: Origin) => Promise<Start>
  private applied = 0
  /** Work that a replay would have to repeat, and what a checkpoint costs. */
  private unsavedMs = 0
  private lastReadMs = 2
  /** The area of the cells' bounding box, if they have been counted since the board was loaded. */
  private spreadCells: number | null = null

  /** `startOf` gives what to load for a run's beginning, and so can have a large soup made elsewhere. */
  constructor(
    engine: Engine,
    timeline: Timeline,
    checkpoints: Checkpoints,
    startOf = async ({ start }: Origin): Promise<Start> => start,
  ) {
    this.startOf = startOf
    this.engine = engine
    this.timeline = timeline
    this.checkpoints = checkpoints
  }

  /** The bits in the bounding box of a board's cells. HashLife has no board. */
  get boardCells(): number {
    const { rule, grid } = this.timeline.origin.world
    return this.engine.kind === 'hashlife'
      ? 0
      : (this.spreadCells ?? (grid ? grid.width * grid.height : 0)) * planesFor(rule.states)
  }

  /** The bits that counting or reading the board would visit now. Between counts, that outgrows the bounding box. */
  get queryCells(): number {
    const { spanCells } = this.engine
    return spanCells === undefined
      ? this.boardCells
      : spanCells * planesFor(this.timeline.origin.world.rule.states)
  }

  /** Puts the engine on a timeline of the same world, as near before a generation as history allows. */
  async rewind(timeline: Timeline, generation: bigint): Promise<void> {
    const checkpoint = this.checkpoints.nearest(timeline, generation)
    await this.engine.load(checkpoint ?? (await this.startOf(timeline.origin)))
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
    const costMs = this.engine.kind === 'hashlife' ? this.lastReadMs : this.queryCells / READ_CELLS_PER_MS
    if (this.unsavedMs >= Math.max(MIN_CHECKPOINT_GAP_MS, minGapMs, CHECKPOINT_GAP_FACTOR * costMs))
      void this.checkpoint()
  }

  async seek(target: bigint, { signal, onProgress }: Progress = {}): Promise<void> {
    const first = firstGeneration(this.timeline)
    if (target < first)
      throw new InputError(`Generation ${target} is before this run, which starts at ${first}.`)
    // A checkpoint ahead is worth loading only if it saves more than a few steps.
    const shortcut = this.checkpoints.nearest(this.timeline, target)?.generation ?? first
    if (target < this.generation || shortcut > this.generation + 64n) await this.rewind(this.timeline, target)
    while (this.generation < target) {
      signal?.throwIfAborted()
      await this.advance(target, SLICE_MS, true)
      await onProgress?.(this.generation)
    }
  }

  /** Changes the board now. Edits that had been made later in the run are dropped. */
  async edit(edit: Edit): Promise<void> {
    const startMs = performance.now()
    await this.engine.write(edit)
    const edits = [...this.timeline.edits.slice(0, this.applied++), { generation: this.generation, edit }]
    this.timeline = { ...this.timeline, edits }
    this.spent(performance.now() - startMs)
  }

  async stats(): Promise<Stats> {
    const stats = await this.engine.stats()
    this.spreadCells = stats.bounds ? Number(stats.bounds.width * stats.bounds.height) : 0
    return stats
  }

  /** Saves the board as it is now. The run need not wait for it. */
  async checkpoint(): Promise<void> {
    this.unsavedMs = 0
    if (!this.records || this.queryCells / 8 > HISTORY_BYTES / 2) return
    const { timeline, applied } = this
    const startMs = performance.now()
    // A failed read costs only a longer replay. Whatever broke is reported by the next step.
    const snapshot = await this.engine.read().catch(() => null)
    this.lastReadMs = performance.now() - startMs
    if (snapshot)
      this.checkpoints.add({ ...snapshot, applied, after: lastInfluence(timeline, applied) }, this.timeline)
  }

  private async applyDueEdits(): Promise<void> {
    const { edits } = this.timeline
    for (; edits.at(this.applied)?.generation === this.generation; this.applied++)
      await this.engine.write(edits[this.applied].edit)
  }
}
