// One frame of playing, in the two ways that engines need.
import { clamp } from '../../core/bits.ts'
import { minBig } from '../../core/rect.ts'
import type { Timeline } from '../../document/timeline.ts'
import { ENGINES } from '../../engines/catalogue.ts'
import type { Goal } from '../../session/host.ts'
import type { Run } from '../../session/run.ts'
import type { Stage } from '../stage.ts'
import { Scheduler } from './scheduler.ts'

/** Checkpoints fall between slices of work, so this bounds the replay that stepping back takes. */
const MAX_SLICE_MS = 25
/** A worker steps for a refresh between pictures, or for longer where a picture is dear. */
const [MIN_WORKER_MS, MAX_WORKER_MS, WORKER_MS_PER_DRAW_MS] = [14, 200, 4]
/** Fetching counts drains the GPU's queue, so it is done at most this often. */
const COLLECT_GAP_MS = 50
/** A frame gives up on an engine that keeps making it wait, as a board does while it grows. */
const MAX_SUBMIT_MS = 100
const CAMERA_REST_MS = 200

/** Gives the GPU a frame's generations and picture without waiting for either, so that it has work across frames. */
export class GpuFrames {
  readonly scheduler: Scheduler

  private timeline: Timeline | null = null
  private collectedMs = 0

  constructor(
    private readonly stage: Stage,
    isSoftware: boolean,
  ) {
    this.scheduler = new Scheduler(isSoftware)
  }

  async play(run: Run, goal: Goal): Promise<void> {
    const { scheduler, stage } = this
    const { renderer } = stage
    if (run.timeline !== this.timeline) scheduler.forgetRate()
    this.timeline = run.timeline
    const room = scheduler.room(performance.now(), performance.now() - stage.lastMoveMs < CAMERA_REST_MS)
    if (room === 0) return
    // The queue is at its shortest now.
    if (performance.now() - this.collectedMs > COLLECT_GAP_MS && renderer.collect())
      this.collectedMs = performance.now()

    const fence = (): Promise<number> =>
      renderer.idle().then(
        () => performance.now(),
        () => NaN,
      )
    const [from, submittedMs, begun] = [run.generation, performance.now(), fence()]
    const target = minBig(
      goal.generation,
      from + BigInt(room) - (goal.rhythm === 'alternating' ? 1n : from % 2n),
    )
    do await run.advance(target, Infinity)
    while (
      run.generation < target &&
      ENGINES[run.engine.kind].onGpu &&
      performance.now() - submittedMs < MAX_SUBMIT_MS
    )
    await keepRhythm(run, goal)
    const [submitMs, stepped] = [performance.now() - submittedMs, fence()]
    const batch = { submittedMs, generations: Number(run.generation - from) }
    await stage.showQueued()

    scheduler.submitted(batch)
    void Promise.all([begun, stepped, fence()]).then(([begunMs, steppedMs, drawnMs]) => {
      if (Number.isNaN(drawnMs)) return scheduler.lost(batch)
      scheduler.finished(batch, { begunMs, steppedMs, drawnMs }, submitMs)
      stage.drawMs = scheduler.drawMs
    })
    run.spent(scheduler.stepMs(batch.generations))
  }
}

/** A worker's picture is asked for and not awaited, so the worker steps on while that is drawn. */
export async function playInWorker(run: Run, stage: Stage, goal: Goal): Promise<void> {
  const budgetMs = clamp(WORKER_MS_PER_DRAW_MS * stage.drawMs, MIN_WORKER_MS, MAX_WORKER_MS)
  const [from, endMs] = [run.generation, performance.now() + budgetMs]
  do await run.advance(goal.generation, Math.min(endMs - performance.now(), MAX_SLICE_MS))
  while (run.generation < goal.generation && endMs - performance.now() > 4)
  await keepRhythm(run, goal)
  if (run.generation === from) return
  // Generations that take turns must each be shown, or blinkers would flash.
  if (goal.rhythm === 'alternating') await stage.showQueued()
  else stage.showIfFree()
}

/** A run that has stopped short takes one more generation if that is what the rhythm needs. */
async function keepRhythm(run: Run, { rhythm, generation }: Goal): Promise<void> {
  if (rhythm !== 'free' && (generation - run.generation) % 2n !== 0n)
    await run.advance(run.generation + 1n, MAX_SLICE_MS)
}
