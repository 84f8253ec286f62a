import { minBig } from '../../core/rect.ts'
import { DEFAULT_SPEED } from '../../core/settings.ts'
import { Signal } from '../../core/signal.ts'
import { firstGeneration } from '../../core/timeline.ts'
import { ENGINES } from '../../engines/catalogue.ts'
import { MOTIONLESS, type Stage } from '../../view/stage.ts'
import { prefersStillness } from '../../view/stillness.ts'
import type { Graphics } from '../graphics.ts'
import type { News } from '../news.ts'
import type { Queue } from '../queue.ts'
import type { Foreground } from '../run/foreground.ts'
import { Clock, rhythmFor } from './clock.ts'
import { GpuFrames, playInWorker } from './frames.ts'

/** Up to this speed, births and deaths ease in and out, for at most this long. */
const [EASED_SPEED, MAX_EASE_MS] = [12, 260]
/** In a run's first generations, a frame at most quadruples the count, so that the chart has the opening plunge. */
const OPENING_GENERATIONS = 512n

/** Generations a second. Infinity is as fast as the device goes. */
export interface Speeds {
  readonly current: number
  /** The speed that soups ran at before an opened pattern set its own. */
  readonly beforeBorrowing: number | null
}

interface Needs {
  readonly queue: Queue
  readonly foreground: Foreground
  readonly stage: Stage
  readonly graphics: Graphics
  readonly news: News
  readonly lifetime: AbortSignal
}

/** Runs the run on screen by the clock: step, count, draw, once a frame. */
export class Playback {
  /** The GPU has limited the speed for this many more milliseconds. */
  readonly gpuFellBehind = new Signal<number>()
  running = false
  speeds: Speeds = { current: DEFAULT_SPEED, beforeBorrowing: null }
  private readonly needs: Needs
  private readonly clock = new Clock()
  private readonly gpuFrames: GpuFrames
  /** When the last frame began, if it ended short of its target. */
  private behindSinceMs: number | null = null
  private looping = false

  constructor(needs: Needs) {
    this.needs = needs
    this.gpuFrames = new GpuFrames(needs.stage, needs.graphics.device?.context.isSoftware ?? false)
    needs.lifetime.addEventListener('abort', () => (this.running = false))
  }

  /** The generations a second being achieved, once known. */
  get rate(): number | null {
    return this.running ? this.clock.rate : null
  }

  setRunning(running: boolean): void {
    if (running === this.running || this.needs.lifetime.aborted) return
    this.running = running
    this.resetClock()
    this.needs.news.changed.emit()
    if (!this.looping) void this.loop()
  }

  setSpeeds(speeds: Speeds): void {
    this.speeds = speeds
    this.resetClock()
    this.needs.news.changed.emit()
  }

  borrowSpeed(current: number): void {
    this.setSpeeds({ current, beforeBorrowing: this.speeds.beforeBorrowing ?? this.speeds.current })
  }

  returnSpeed(): void {
    const { beforeBorrowing } = this.speeds
    if (beforeBorrowing !== null) this.setSpeeds({ current: beforeBorrowing, beforeBorrowing: null })
  }

  /** Forgets what is owed, after time that was spent on something else. */
  resetClock(): void {
    this.clock.restart()
    this.behindSinceMs = null
    this.gpuFrames.scheduler.forgetRate()
  }

  private async loop(): Promise<void> {
    const { queue, foreground, stage, graphics, news } = this.needs
    this.looping = true
    for (let isBehindInWorker = false; this.running;) {
      // A worker that is behind is given more at once, and does not idle until the next refresh.
      if (!isBehindInWorker || document.hidden)
        this.gpuFrames.scheduler.tick(await new Promise(requestAnimationFrame))
      try {
        isBehindInWorker = await queue.run(() => this.frame())
      } catch (error) {
        this.running &&= graphics.causes(error)
        news.report(error)
      }
    }
    this.looping = false
    stage.setMotion(MOTIONLESS)
    await queue.run(() => foreground.count().then(() => stage.flush())).catch(news.report)
    news.changed.emit()
  }

  /** Returns whether the run is in a worker, and short of where it should be. */
  private async frame(): Promise<boolean> {
    if (!this.running) return false
    const { foreground, stage, graphics, news } = this.needs
    const [{ run }, speed, startMs] = [foreground, this.speeds.current, performance.now()]
    const from = run.generation
    const rhythm = rhythmFor(run.timeline.origin.world.rule, speed)
    const eases = speed <= EASED_SPEED && !prefersStillness()
    stage.setMotion({
      isSteady: rhythm === 'alternating',
      easeMs: eases ? Math.min(MAX_EASE_MS, 700 / speed) : 0,
    })
    const age = from - firstGeneration(run.timeline)
    const isOpening = age < OPENING_GENERATIONS && speed === Infinity
    const due = this.clock.target(from, speed, startMs, rhythm)
    const goal = { generation: isOpening ? minBig(due, 2n * ((from + 3n * age) / 2n + 1n)) : due, rhythm }
    if (goal.generation <= from) return false

    const { onGpu } = ENGINES[run.engine.kind]
    await (onGpu ? this.gpuFrames.play(run, graphics.renderer, goal) : playInWorker(run, stage, goal))
    const isBehind = run.generation < goal.generation
    if (run.generation === from) return isBehind && !onGpu

    if (isBehind && this.behindSinceMs !== null) {
      run.engine.fellBehind?.(run.generation - from, startMs - this.behindSinceMs)
      if (onGpu) this.gpuFellBehind.emit(startMs - this.behindSinceMs)
    }
    this.behindSinceMs = isBehind ? startMs : null
    this.clock.advanced(run.generation - from, startMs)
    foreground.countIfDue(isOpening)
    news.changed.emit()
    return isBehind && !onGpu
  }
}
