import { clamp } from '../../core/bits.ts'
import { minBig } from '../../core/rect.ts'
import { hasB0 } from '../../core/rule.ts'
import { DEFAULT_SPEED } from '../../core/settings.ts'
import { Signal } from '../../core/signal.ts'
import { firstGeneration } from '../../core/timeline.ts'
import { ENGINES } from '../../engines/catalogue.ts'
import type { Stage } from '../../view/stage.ts'
import type { Graphics } from '../graphics.ts'
import type { News } from '../news.ts'
import type { Queue } from '../queue.ts'
import type { Foreground } from '../run/foreground.ts'
import { Clock } from './clock.ts'

/** Stepping gets this much of each frame: less while the camera moves, more where drawing is slow anyway. */
const [MOVING_BUDGET_MS, MIN_BUDGET_MS, MAX_BUDGET_MS] = [6, 10, 70]
/** Checkpoints fall between slices of work, so this bounds the replay that stepping back takes. */
const MAX_SLICE_MS = 25
/** Above these speeds only even generations are shown. B0 rules invert the whole board, so they get no faster flicker than is safe. */
const [STEADY_SPEED, STEADY_B0_SPEED] = [20, 3]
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
  /** A frame ended short of its target, after working for this many milliseconds. */
  readonly fellBehind = new Signal<number>()
  running = false
  speeds: Speeds = { current: DEFAULT_SPEED, beforeBorrowing: null }
  private readonly needs: Needs
  private readonly clock = new Clock()
  private looping = false

  constructor(needs: Needs) {
    this.needs = needs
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
  }

  private async loop(): Promise<void> {
    const { queue, foreground, stage, news } = this.needs
    this.looping = true
    while (this.running) {
      await new Promise(requestAnimationFrame)
      try {
        if (!(await queue.run(() => this.advance()))) continue
        stage.invalidate('advanced')
        news.changed.emit()
        await stage.flush().catch(news.report)
      } catch (error) {
        this.running &&= this.needs.graphics.causes(error)
        news.report(error)
      }
    }
    this.looping = false
    await queue.run(() => foreground.count()).catch(news.report)
    news.changed.emit()
  }

  /** One frame's steps. Returns whether the board moved. */
  private async advance(): Promise<boolean> {
    if (!this.running) return false
    const { foreground, stage, graphics } = this.needs
    const [{ run }, speed] = [foreground, this.speeds.current]
    const [from, startMs] = [run.generation, performance.now()]
    const steady = speed > (hasB0(run.timeline.origin.world.rule) ? STEADY_B0_SPEED : STEADY_SPEED)
    const age = from - firstGeneration(run.timeline)
    const opening = age < OPENING_GENERATIONS && speed === Infinity
    let target = this.clock.target(from, speed, startMs, steady)
    if (opening) target = minBig(target, from + 3n * age + 2n)
    if (target <= from) return false

    const isMoving = startMs - stage.lastMoveMs < 200
    const budgetMs = isMoving ? MOVING_BUDGET_MS : clamp(2 * stage.drawMs, MIN_BUDGET_MS, MAX_BUDGET_MS)
    let leftMs = budgetMs
    do {
      await run.advance(target, Math.min(leftMs, MAX_SLICE_MS))
      // Waiting for the GPU here keeps it from ever having more than one frame's work queued ahead of the camera's.
      const waitMs = performance.now()
      if (ENGINES[run.engine.kind].onGpu) await graphics.renderer.idle()
      run.spent(performance.now() - waitMs)
      leftMs = startMs + budgetMs - performance.now()
    } while (run.generation < target && leftMs > budgetMs / 3)
    if (steady && run.generation % 2n === 1n) await run.advance(run.generation + 1n, budgetMs)

    if (run.generation < target) this.fellBehind.emit(performance.now() - startMs)
    if (run.generation === from) return false
    this.clock.advanced(run.generation - from, startMs)
    foreground.countIfDue(opening)
    return true
  }
}
