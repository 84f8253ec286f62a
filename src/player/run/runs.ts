import { byteSize } from '../../core/cells.ts'
import { type EngineKind, type Snapshot } from '../../core/engine.ts'
import { edgesSuffix, keyOf, type World } from '../../core/rule.ts'
import { type History, type Scene, timelineOf } from '../../core/scene.ts'
import { lastInfluence, type Moment, type Timeline } from '../../core/timeline.ts'
import { buildTwinEngine, ENGINES } from '../../engines/catalogue.ts'
import { createGpuEngine } from '../../engines/gpu/device.ts'
import type { Picture } from '../../view/picture.ts'
import type { Graphics } from '../graphics.ts'
import { Checkpoints } from '../history/checkpoints.ts'
import { Log } from '../watch/log.ts'
import { createRemoteEngine } from '../workers/remote-engine.ts'
import { Run, type RunSupplies } from './run.ts'

/** Makes runs, on the engine that the user chose or else on the best one, and holds the history that they share. */
export class Runs implements RunSupplies {
  readonly checkpoints = new Checkpoints()
  readonly log = new Log()
  /** The user's choice of engine, if any. It is set aside for the worlds that it cannot run. */
  choice: EngineKind | undefined
  private readonly graphics: Graphics
  private readonly lifetime: AbortSignal

  constructor(graphics: Graphics, lifetime: AbortSignal) {
    this.graphics = graphics
    this.lifetime = lifetime
  }

  /** What a run for a world would be made of. One whose key is the same can be used again. */
  keyFor(world: World): string {
    return JSON.stringify([
      keyOf(world.rule),
      edgesSuffix(world),
      this.kindFor(world),
      this.graphics.device?.tuning,
    ])
  }

  /** A run with an empty board, to be rewound onto its timeline. The caller disposes of it. */
  async create(timeline: Timeline): Promise<Run> {
    const { world } = timeline.origin
    const { device } = this.graphics
    const engine = await buildTwinEngine(world, this.kindFor(world), {
      gpu: device ? (wanted) => createGpuEngine(device, wanted) : undefined,
      elsewhere: (kind, wanted) => createRemoteEngine(kind, wanted, this.lifetime),
    })
    return new Run(engine, timeline, this)
  }

  /** Lends a second run, at or before a moment, for work that must not disturb the board on screen. */
  async lend<T>(moment: Moment, use: (run: Run) => Promise<T>): Promise<T> {
    const run = await this.create(moment.timeline)
    try {
      run.leavesCheckpoints = false
      await run.rewind(moment)
      return await use(run)
    } finally {
      run.dispose()
    }
  }

  boardAt(moment: Moment, signal?: AbortSignal): Promise<Snapshot> {
    return this.lend(moment, async (run) => {
      await run.seek(moment.generation, { signal })
      return run.engine.read()
    })
  }

  /** A timeline's history, with the board nearest before a moment if that takes no more than `maxBytes`. */
  historyAt({ timeline, generation }: Moment, maxBytes: number): History {
    // A saved history has no room for a twin's cells.
    const nearest = this.checkpoints.nearest(timeline, generation, ({ twin }) => !twin)
    const checkpoint = nearest && byteSize(nearest.cells) <= maxBytes ? nearest : undefined
    return {
      timeline,
      checkpoint: checkpoint && {
        generation: checkpoint.generation,
        cells: checkpoint.cells,
        applied: checkpoint.applied,
      },
      populations: this.log.populationsOn(timeline),
    }
  }

  /** A scene's timeline. What else the scene knows of it goes among the checkpoints and into the log. */
  recall(scene: Scene): Timeline {
    const { soup, pattern, history } = scene
    const timeline = timelineOf(scene)
    const checkpoint = history ? history.checkpoint : soup && pattern && { ...pattern, applied: 0 }
    if (checkpoint)
      this.checkpoints.add({ ...checkpoint, after: lastInfluence(timeline, checkpoint.applied) }, timeline)
    history?.populations.generations.forEach((at, i) =>
      this.log.addCount(
        { timeline, generation: BigInt(Math.floor(at)) },
        { population: history.populations.populations[i] },
      ),
    )
    return timeline
  }

  createPicture(): Picture {
    return this.graphics.renderer.createPicture()
  }

  private kindFor(world: World): EngineKind | undefined {
    return this.choice && !ENGINES[this.choice].refuses(world) ? this.choice : undefined
  }
}
