import { batch, type ReadonlySignal, signal } from '@preact/signals-core'
import type { Cues } from '../core/notes.ts'
import { minBig } from '../core/rect.ts'
import { firstGeneration } from '../document/timeline.ts'
import { ENGINES } from '../engines/catalogue.ts'
import { Clock, rhythmFor } from './clock.ts'
import type { Display } from './host.ts'
import { Runner } from './runner.ts'
import { watch } from './watch.ts'

/** In a run's first generations, a frame at most quadruples the count, so that the chart has the opening plunge. */
const OPENING_GENERATIONS = 512n

/** Runs the main run by the clock: step, count and draw, once a frame. */
export class Playback {
  readonly running = signal(false)
  /** The generations a second being achieved, once known. */
  readonly rate = signal<number | null>(null)
  /** For how long the GPU has been what limits the speed. */
  gpuBehindMs = 0
  private readonly clock = new Clock()
  /** When the last frame began, if it ended short of its goal. */
  private behindSinceMs: number | null = null
  private isLooping = false

  constructor(
    private readonly runner: Runner,
    private readonly display: Display,
    private readonly speed: ReadonlySignal<number>,
    private readonly cues: () => Cues | undefined,
  ) {
    watch(
      () => speed.value,
      () => this.resetClock(),
    )
  }

  setRunning(running: boolean): void {
    if (running === this.running.peek()) return
    this.running.value = running
    this.resetClock()
    if (!this.isLooping) void this.loop()
  }

  /** Forgets what is owed, after time that was spent on something else. */
  resetClock(): void {
    this.clock.restart()
    this.behindSinceMs = this.rate.value = null
    this.display.reset(this.running.peek())
  }

  private async loop(): Promise<void> {
    const { runner, display, running } = this
    this.isLooping = true
    for (let isBehindInWorker = false; running.peek();) {
      // A worker that is behind is given more at once, and does not idle until the next refresh.
      if (!isBehindInWorker) await display.nextFrame()
      try {
        isBehindInWorker = await runner.inTurn(() => this.frame())
      } catch (error) {
        if (!display.isDeviceFault(error)) running.value = false
        runner.report(error)
      }
    }
    this.isLooping = false
    this.resetClock()
    await runner.inTurn(() => runner.count().then(() => display.flush())).catch(runner.report)
  }

  /** Returns whether the run is in a worker, and short of where it should be. */
  private async frame(): Promise<boolean> {
    const { runner, display, clock } = this
    const [{ run }, speed, startMs] = [runner, this.speed.peek(), display.now()]
    if (!this.running.peek() || !run) return false
    const [from, first, { pauseAt, loopAt } = {}] = [
      run.generation,
      firstGeneration(run.timeline),
      this.cues(),
    ]
    if (from === loopAt && from > first) {
      await runner.load({ ...run.timeline, generation: first }, runner.runs.choice.peek(), () => {})
      return false
    }
    const rhythm = rhythmFor(run.timeline.origin.world.rule, speed)
    const age = from - first
    const isOpening = age < OPENING_GENERATIONS && speed === Infinity
    const due = clock.target(from, speed, startMs, rhythm)
    let generation = isOpening ? minBig(due, 2n * ((from + 3n * age) / 2n + 1n)) : due
    for (const cue of [pauseAt, loopAt])
      if (cue !== undefined && cue > from) generation = minBig(generation, cue)
    if (generation <= from) return false
    const { onGpu } = ENGINES[run.engine.kind]
    await display.play(run, { generation, rhythm, speed })
    const isBehind = run.generation < generation
    if (run.generation > from) {
      if (isBehind && this.behindSinceMs !== null) {
        run.engine.fellBehind(run.generation - from, startMs - this.behindSinceMs)
        if (onGpu) this.gpuBehindMs += startMs - this.behindSinceMs
      }
      this.behindSinceMs = isBehind ? startMs : null
      clock.advanced(run.generation - from, startMs)
      runner.countIfDue(isOpening)
      batch(() => {
        runner.publish()
        this.rate.value = clock.rate
        if (run.generation === pauseAt) this.running.value = false
      })
    }
    return isBehind && !onGpu && display.isVisible()
  }
}
