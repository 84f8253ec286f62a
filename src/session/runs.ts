import { signal } from '@preact/signals-core'
import { byteSize } from '../core/cells.ts'
import type { EngineKind } from '../core/engine.ts'
import type { Pattern } from '../core/pattern.ts'
import { minBig } from '../core/rect.ts'
import { edgesSuffix, keyOf, type World } from '../core/rule.ts'
import type { Document } from '../document/document.ts'
import type { Moment, Timeline } from '../document/timeline.ts'
import { buildTwinEngine, ENGINES } from '../engines/catalogue.ts'
import { checkpointOn } from '../engines/replay.ts'
import { Checkpoints } from './checkpoints.ts'
import type { Host } from './host.ts'
import { Run } from './run.ts'
import { Statistics } from './statistics.ts'

/** Makes runs, on the engine that the user chose or else on the best one, and holds what they share. */
export class Runs {
  readonly checkpoints: Checkpoints
  readonly statistics = new Statistics()
  /** The user's choice of engine, if any. It is set aside for the worlds that it cannot run. */
  readonly choice = signal<EngineKind | undefined>(undefined)

  constructor(private readonly host: Host) {
    this.checkpoints = new Checkpoints(host.checkpointBytes)
  }

  /** What a run for a world would be made of. One whose key is the same can be used again. */
  keyFor(world: World, choice: EngineKind | undefined): string {
    return JSON.stringify([
      keyOf(world.rule),
      edgesSuffix(world),
      kindFor(world, choice),
      this.host.engines?.().key,
    ])
  }

  /** A run with an empty board. The caller disposes of its engine. */
  async create(timeline: Timeline, choice: EngineKind | undefined): Promise<Run> {
    const { world } = timeline.origin
    return new Run(
      await buildTwinEngine(world, kindFor(world, choice), this.host.engines?.()),
      timeline,
      this.checkpoints,
    )
  }

  /** Lends a second run, at or before a moment, for work that must not disturb the board on screen. */
  async lend<T>(moment: Moment, use: (run: Run) => Promise<T>): Promise<T> {
    const run = await this.create(moment, this.choice.peek())
    try {
      run.leavesCheckpoints = false
      await run.approach(moment)
      return await use(run)
    } finally {
      run.engine.dispose()
    }
  }

  boardAt(moment: Moment, stop?: AbortSignal): Promise<Pattern> {
    return this.lend({ ...moment, twin: undefined }, async (run) => {
      await run.seek(moment.generation, { signal: stop })
      return run.read()
    })
  }

  /** A document with its counts, and with the checkpoint nearest before its generation if that takes no more than `maxBytes`. */
  withFindings(doc: Document, maxBytes: number): Document {
    // A saved board has no room for a twin's cells, so its replay must pass the twin's start.
    const checkpoint = this.checkpoints.nearest(
      doc,
      minBig(doc.generation, doc.twin?.generation ?? doc.generation),
    )
    return {
      ...doc,
      checkpoint: checkpoint && byteSize(checkpoint.cells) <= maxBytes ? checkpoint : undefined,
      counts: this.statistics.countsOn(doc),
    }
  }

  /** The inverse: files a document's checkpoint and counts, and gives it without them. */
  takeFindings({ checkpoint, counts, ...doc }: Document): Document {
    if (checkpoint) this.checkpoints.add(checkpointOn(doc, checkpoint, checkpoint.applied), doc)
    counts?.generations.forEach((at, i) =>
      this.statistics.addCount(
        { ...doc, generation: BigInt(Math.floor(at)) },
        { population: counts.populations[i] },
      ),
    )
    return doc
  }
}

function kindFor(world: World, choice: EngineKind | undefined): EngineKind | undefined {
  return choice && !ENGINES[choice].refuses(world) ? choice : undefined
}
