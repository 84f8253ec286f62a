// Playing remembers trails from whichever pictures were drawn. A still must not depend on those, so it is developed: the
// last few dozen generations are replayed on a second run, and each is shown to a fresh picture.
import { CapacityError } from '../../core/errors.ts'
import { MAX_REPLAYED_CELLS } from '../../core/limits.ts'
import { maxBig } from '../../core/rect.ts'
import { exposureOf } from '../../core/style.ts'
import { firstGeneration } from '../../core/timeline.ts'
import { type Coverage, expose, type Paint, type Picture } from '../../view/picture.ts'
import type { Stage } from '../../view/stage.ts'
import type { Graphics } from '../graphics.ts'
import type { Foreground } from '../run/foreground.ts'
import type { Run } from '../run/run.ts'
import type { Runs } from '../run/runs.ts'
import type { Tasks } from '../workers/tasks.ts'

export interface Darkroom {
  readonly stage: Stage
  readonly foreground: Foreground
  readonly runs: Runs
  readonly graphics: Graphics
  readonly tasks: Tasks
}

/** Shows pictures the `exposure` generations that lead to one, and leaves the run there. */
export async function replayInto(
  { graphics, tasks }: Darkroom,
  run: Run,
  plates: readonly (readonly [Picture, Coverage])[],
  generation: bigint,
  exposure: bigint,
  paint: Paint,
  signal: AbortSignal,
): Promise<void> {
  const start = maxBig(firstGeneration(run.timeline), generation - exposure)
  const isFar = run.generation + exposure < start
  await run.seek(start, { signal })
  if (isFar) await run.checkpoint()
  if (!run.timeline.origin.world.grid && plates.some(([, { level }]) => level > 0))
    await recentre(run, tasks, signal)
  for (let at = start; at <= generation; at++) {
    await run.seek(at, { signal })
    for (const [picture, coverage] of plates)
      await expose(picture, run.engine, coverage, at === start ? 'replaced' : 'advanced', paint)
    // The GPU's queue is kept short, for whatever the user asks for next.
    if (at % 8n === 0n) await graphics.renderer.idle()
  }
}

/** On the plane, an engine lines its blocks up with how its cells arrived. So they are given again, in a standard frame. */
async function recentre({ engine }: Run, tasks: Tasks, signal: AbortSignal): Promise<void> {
  const { cells, generation, twin } = await engine.readBoth()
  await engine.load({
    generation,
    twin,
    cells: await tasks.run((worker) => worker.inStandardFrame(cells), signal),
  })
}

/** Pictures of the run on screen as it stands. They depend only on its moment, and on the arguments. The caller disposes of them. */
export async function develop(
  room: Darkroom,
  coverages: readonly Coverage[],
  paint: Paint,
  signal: AbortSignal,
): Promise<Picture[]> {
  const { stage, foreground, runs } = room
  const { run } = foreground
  const { timeline, generation } = run
  const start = maxBig(firstGeneration(timeline), generation - exposureOf(stage.style))
  const plates = coverages.map((coverage) => [runs.createPicture(), coverage] as const)
  const withoutTrails = async (): Promise<void> => {
    for (const [picture, coverage] of plates) await expose(picture, run.engine, coverage, 'replaced', paint)
  }
  const withTrails = (): Promise<void> =>
    runs.lend({ timeline, generation: start }, (side) => {
      side.leavesCheckpoints = true
      return replayInto(room, side, plates, generation, generation - start, paint, signal)
    })
  const isAtHand = start === generation && (timeline.origin.world.grid !== null || coverages[0].level === 0)
  try {
    if (isAtHand || run.boardCells > MAX_REPLAYED_CELLS) await withoutTrails()
    else
      await withTrails().catch((error) =>
        error instanceof CapacityError ? withoutTrails() : Promise.reject(error),
      )
    return plates.map(([picture]) => picture)
  } catch (error) {
    for (const [picture] of plates) picture.dispose()
    throw error
  }
}
