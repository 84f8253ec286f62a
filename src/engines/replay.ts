import type { Progress, Snapshot } from '../core/engine.ts'
import type { Pattern } from '../core/pattern.ts'
import { minBig } from '../core/rect.ts'
import { type Document, patternIn, patternOf } from '../document/document.ts'
import { splashCells } from '../document/splash.ts'
import {
  firstGeneration,
  type Moment,
  momentOf,
  type Revision,
  revisionOf,
  sparksAt,
  type Timeline,
  type Twin,
  twinAt,
} from '../document/timeline.ts'
import { buildTwinEngine } from './catalogue.ts'
import type { SparkingEngine } from './sparking-engine.ts'
import type { TwinSnapshot } from './twin/twin-engine.ts'

/** A place on a timeline: a generation, how many edits the board includes, and the twin that runs beside it. */
export interface Position {
  readonly generation: bigint
  readonly applied: number
  readonly revision: Revision | undefined
  readonly twin?: Twin
}

/** A board to replay from. */
export interface Checkpoint extends Position, TwinSnapshot {}

/** Whether a timeline can be run on from a position: it has the same past, and no edit or twin has been passed over. */
export function liesOn({ generation, applied, revision, twin }: Position, timeline: Timeline): boolean {
  const [next, wanted] = [timeline.edits.at(applied), timeline.twin]
  const hasTwin = twin?.x === wanted?.x && twin?.y === wanted?.y && twin?.generation === wanted?.generation
  return (
    revisionOf(timeline, applied) === revision &&
    (!next || next.generation >= generation) &&
    (!wanted || wanted.generation >= generation || hasTwin)
  )
}

/** A checkpoint of a board with no twin. */
export function checkpointOn(
  timeline: Timeline,
  { generation, cells }: Snapshot,
  applied: number,
): Checkpoint {
  return { generation, cells, applied, revision: revisionOf(timeline, applied) }
}

/** Takes an engine forwards along a timeline, through its edits, its sparks and its twin. */
export class Replay {
  generation = 0n
  protected applied = 0

  constructor(
    readonly engine: SparkingEngine,
    public timeline: Timeline,
  ) {}

  get moment(): Moment {
    return momentOf({ ...this.timeline, generation: this.generation })
  }

  get position(): Position {
    const { generation, applied, timeline } = this
    return { generation, applied, revision: revisionOf(timeline, applied), twin: twinAt(this.moment) }
  }

  /** Loads a checkpoint that lies on a timeline of the same world, or else its start. */
  async load(timeline: Timeline, checkpoint?: Checkpoint): Promise<void> {
    const twinCells =
      checkpoint && twinAt({ ...timeline, generation: checkpoint.generation - 1n }) && checkpoint.twinCells
    await this.engine.load(
      checkpoint
        ? { generation: checkpoint.generation, cells: checkpoint.cells, twinCells }
        : timeline.origin.start,
    )
    this.generation = checkpoint?.generation ?? firstGeneration(timeline)
    this.applied = checkpoint?.applied ?? 0
    await this.switchTo(timeline)
  }

  /** Carries on along another timeline, which its position must lie on. */
  async switchTo(timeline: Timeline): Promise<void> {
    this.timeline = timeline
    const { edits, twin } = timeline
    if (!twinAt(this.moment)) this.engine.endTwin()
    for (; edits.at(this.applied)?.generation === this.generation; this.applied++) {
      const { edit } = edits[this.applied]
      if (edit.kind === 'splash') await this.engine.write({ kind: 'paint', cells: splashCells(edit) })
      else if (edit.kind !== 'sparks') await this.engine.write(edit)
    }
    this.engine.sparks = sparksAt(this.moment)
    if (twin?.generation === this.generation) await this.engine.startTwin(twin)
  }

  /** One slice of work towards a later generation. */
  async advance(target: bigint, budgetMs: number): Promise<void> {
    const { generation: from, timeline } = this
    const stops = [timeline.edits.at(this.applied)?.generation, timeline.twin?.generation]
    const stop = stops.reduce<bigint>(
      (least, at) => (at !== undefined && at > from ? minBig(least, at) : least),
      target,
    )
    this.generation = await this.engine.advance(stop - from, budgetMs)
    if (this.generation > from) await this.switchTo(timeline)
  }

  async runTo(target: bigint, { signal, onProgress }: Progress = {}): Promise<void> {
    while (this.generation < target) {
      signal?.throwIfAborted()
      await this.advance(target, SLICE_MS)
      await onProgress?.(this.generation)
    }
  }
}

const SLICE_MS = 50

/** Lends a replay on this thread, at a document's checkpoint if that is of use, and otherwise at its start. */
export async function withReplay<T>(
  doc: Moment & Pick<Document, 'checkpoint'>,
  use: (replay: Replay) => Promise<T>,
): Promise<T> {
  const replay = new Replay(await buildTwinEngine(doc.origin.world), doc)
  const checkpoint = doc.checkpoint && checkpointOn(doc, doc.checkpoint, doc.checkpoint.applied)
  try {
    await replay.load(
      doc,
      checkpoint && checkpoint.generation <= doc.generation && liesOn(checkpoint, doc)
        ? checkpoint
        : undefined,
    )
    return await use(replay)
  } finally {
    replay.engine.dispose()
  }
}

/** A document's board. A link, a saved board or a PNG may carry only how its run goes. */
export async function boardOf(doc: Document, progress?: Progress): Promise<Pattern> {
  return (
    patternOf(doc) ??
    withReplay({ ...doc, twin: undefined }, async (replay) => {
      await replay.runTo(doc.generation, progress)
      return patternIn(doc, await replay.engine.read())
    })
  )
}
