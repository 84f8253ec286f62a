import { clamp } from '../../core/bits.ts'
import { minBig } from '../../core/rect.ts'
import { hasB0 } from '../../core/rule.ts'
import { DEFAULT_SPEED } from '../../core/settings.ts'
import { Signal } from '../../core/signal.ts'
import { Clock } from './clock.ts'
import type { Monitor } from '../watch/monitor.ts'
import type { Session } from '../session.ts'
import { firstGeneration } from '../history/timeline.ts'

/** Stepping gets this much of each frame: less while the camera moves, more where drawing is slow anyway. */
const [MOVING_BUDGET_MS, MIN_BUDGET_MS, MAX_BUDGET_MS] = [6, 10, 70]
/** Checkpoints fall between slices of work, so this bounds the replay that stepping back takes. */
const MAX_SLICE_MS = 25
/** Above these speeds only even generations are shown. B0 rules invert the whole board, so they get no faster flicker than is safe. */
const [STEADY_SPEED, STEADY_B0_SPEED] = [20, 3]
/** In a run's first generations, a frame at most quadruples the count, so that the chart has the opening plunge. */
const OPENING_GENERATIONS = 512n

/** Runs a session by the clock: step, count, draw, once a frame. */
export class Playback {
  /** A frame ended short of its target, after working for this many milliseconds. */
  readonly fellBehind = new Signal<number>()
  running = false
  /** Generations a second. Infinity is as fast as the device goes. */
  speed = DEFAULT_SPEED
  private readonly session: Session
  private readonly monitor: Monitor
  private readonly clock = new Clock()
  private looping = false

  constructor(session: Session, monitor: Monitor) {
    this.session = session
    this.monitor = monitor
  }

  /** The generations a second being achieved, once known. */
  get rate(): number | null {
    return this.running ? this.clock.rate : null
  }

  setRunning(running: boolean): void {
    const { session } = this
    if (running === this.running || session.disposed) return
    this.running = running
    this.resetClock()
    session.changed.emit()
    if (!this.looping) void this.loop()
  }

  setSpeed(speed: number): void {
    this.speed = speed
    this.resetClock()
    this.session.changed.emit()
  }

  /** Forgets what is owed, after time that was spent on something else. */
  resetClock(): void {
    this.clock.restart()
  }

  private async loop(): Promise<void> {
    const { session } = this
    this.looping = true
    while (this.running && !session.disposed) {
      await new Promise(requestAnimationFrame)
      try {
        if (!(await session.exclusive(() => this.advance()))) continue
        session.stage.invalidate('advanced')
        session.changed.emit()
        await session.stage.flush().catch((error: unknown) => session.report(error))
      } catch (error) {
        this.running = false
        session.report(error)
      }
    }
    this.looping = false
    await session.exclusive(() => this.monitor.count()).catch((error: unknown) => session.report(error))
    session.changed.emit()
  }

  /** One frame's steps. Returns whether the board moved. */
  private async advance(): Promise<boolean> {
    if (!this.running) return false
    const { run, stage, backend } = this.session
    const [from, startMs] = [run.generation, performance.now()]
    const steady = this.speed > (hasB0(run.timeline.origin.world.rule) ? STEADY_B0_SPEED : STEADY_SPEED)
    const age = from - firstGeneration(run.timeline)
    const opening = age < OPENING_GENERATIONS && this.speed === Infinity
    let target = this.clock.target(from, this.speed, startMs, steady)
    if (opening) target = minBig(target, from + 3n * age + 2n)
    if (target <= from) return false

    const isMoving = startMs - stage.lastMoveMs < 200
    const budgetMs = isMoving ? MOVING_BUDGET_MS : clamp(2 * stage.drawMs, MIN_BUDGET_MS, MAX_BUDGET_MS)
    let leftMs = budgetMs
    do {
      await run.advance(target, Math.min(leftMs, MAX_SLICE_MS))
      // Waiting for the GPU here keeps it from ever having more than one frame's work queued ahead of the camera's.
      const waitMs = performance.now()
      if (run.engine.kind === 'gpu') await backend.renderer.idle()
      run.spent(performance.now() - waitMs)
      leftMs = startMs + budgetMs - performance.now()
    } while (run.generation < target && leftMs > budgetMs / 3)
    if (steady && run.generation % 2n === 1n) await run.advance(run.generation + 1n, budgetMs)

    if (run.generation < target) this.fellBehind.emit(performance.now() - startMs)
    if (run.generation === from) return false
    this.clock.advanced(run.generation - from, startMs)
    this.monitor.poll(opening)
    return true
  }
}
