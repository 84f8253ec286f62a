// Playing remembers trails from whichever pictures were drawn. A still must not depend on those, so the last few dozen
// generations are replayed on a second run, and each is added to a fresh picture.
import { CapacityError } from '../core/errors.ts'
import { MAX_REPLAYED_CELLS } from '../core/limits.ts'
import { maxBig } from '../core/rect.ts'
import { trailGenerations } from '../core/style.ts'
import { firstGeneration } from '../document/timeline.ts'
import { Run } from '../session/run.ts'
import { Session } from '../session/session.ts'
import { Tasks } from '../workers/tasks.ts'
import { addSample, type Coverage, type Paint, type Picture } from './picture.ts'
import { Stage } from './stage.ts'

/** A picture, and the part of the board that it holds. */
type Target = readonly [Picture, Coverage]

export class StillRenderer {
  constructor(
    private readonly stage: Stage,
    private readonly session: Session,
    private readonly tasks: Tasks,
  ) {}

  /** Pictures of the board as it stands. They depend only on its moment, and on the arguments. The caller disposes of them. */
  async render(coverages: readonly Coverage[], paint: Paint, signal: AbortSignal): Promise<Picture[]> {
    const {
      runs,
      runner: { run },
    } = this.session
    const { moment } = run
    const start = maxBig(firstGeneration(moment), moment.generation - trailGenerations(this.stage.style))
    const targets = coverages.map((coverage): Target => [this.stage.renderer.createPicture(), coverage])
    const withoutTrails = async (): Promise<void> => {
      for (const [picture, coverage] of targets)
        await addSample(picture, run.engine, coverage, 'replaced', paint)
    }
    const withTrails = (): Promise<void> =>
      runs.lend({ ...moment, generation: start }, (second) => {
        second.leavesCheckpoints = true
        return this.accumulateTrails(
          second,
          targets,
          moment.generation,
          moment.generation - start,
          paint,
          signal,
        )
      })
    const isAtHand =
      start === moment.generation && (moment.origin.world.grid !== null || coverages[0].level === 0)
    try {
      if (isAtHand || run.boardCells > MAX_REPLAYED_CELLS) await withoutTrails()
      else
        await withTrails().catch((error) =>
          error instanceof CapacityError ? withoutTrails() : Promise.reject(error),
        )
      return targets.map(([picture]) => picture)
    } catch (error) {
      for (const [picture] of targets) picture.dispose()
      throw error
    }
  }

  /** Adds to pictures the `lead` generations before one and that one itself, and leaves the run there. */
  async accumulateTrails(
    run: Run,
    targets: readonly Target[],
    generation: bigint,
    lead: bigint,
    paint: Paint,
    signal: AbortSignal,
  ): Promise<void> {
    const start = maxBig(firstGeneration(run.timeline), generation - lead)
    if (paint.look === 'burn')
      paint = {
        ...paint,
        burnMap: await this.stage.burnMapAt?.({ ...run.timeline, generation: start }, signal),
      }
    const isFar = run.generation + lead < start
    await run.seek(start, { signal })
    if (isFar) await run.checkpoint()
    if (!run.timeline.origin.world.grid && targets.some(([, { level }]) => level > 0)) {
      // On the plane, an engine lines its blocks up with how its cells arrived. So they are given again, in a standard frame.
      const board = await run.engine.readBoth()
      await run.engine.load({
        ...board,
        cells: await this.tasks.run((worker) => worker.inStandardFrame(board.cells), signal),
      })
    }
    for (let at = start; at <= generation; at++) {
      await run.seek(at, { signal })
      for (const [picture, coverage] of targets)
        await addSample(picture, run.engine, coverage, at === start ? 'replaced' : 'advanced', paint)
      // The GPU's queue is kept short, for whatever the user asks for next.
      if (at % 8n === 0n) await this.stage.renderer.idle()
    }
  }
}
