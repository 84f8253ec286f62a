import { batch, signal } from '@preact/signals-core'
import pLimit from 'p-limit'
import { clamp } from '../core/bits.ts'
import { type EngineKind, isSoup, type Progress, type Stats } from '../core/engine.ts'
import { isCancellation } from '../core/errors.ts'
import { formatCount } from '../core/numbers.ts'
import type { Moment, Timeline } from '../document/timeline.ts'
import type { Display, Host } from './host.ts'
import { type JobControl, Jobs } from './jobs.ts'
import { Run } from './run.ts'
import { Runs } from './runs.ts'

/** A task that breaks the device this many times is itself the cause. */
const MAX_BREAKDOWNS = 2
/** A new board of more cells than this takes long enough for the user to be able to cancel it. */
const MAX_QUICK_CELLS = 2 ** 26
/** Going back no more generations than this keeps the picture's trails. */
const MAX_SMOOTH_REWIND = 8n
/** A seek is counted and drawn on its way only after this long, since a count drains the GPU's queue. */
const QUIET_SEEK_MS = 250
/** Counting reads the whole board, so a large one is counted less often. With a twin it fetches the cells of both. */
const [MIN_COUNT_GAP_MS, MAX_COUNT_GAP_MS, CELLS_PER_GAP_MS, TWIN_COUNT_COST] = [60, 4000, 4e5, 4]

/** Holds a session's main run, and lends it to one task at a time. If the device breaks down, it replays the run on another. */
export class Runner {
  readonly generation = signal(0n)
  /** The latest count, which while the run moves is of a little earlier. */
  readonly counted = signal<Stats>({ generation: 0n, population: 0n, bounds: null })
  readonly engineKind = signal<EngineKind | undefined>(undefined)
  /** Set by the first `load`. */
  run!: Run
  private readonly queue = pLimit(1)
  private key = ''
  private isCounting = false
  private countedMs = 0
  private countedOn: Timeline | undefined

  constructor(
    readonly runs: Runs,
    private readonly jobs: Jobs,
    private readonly display: Display,
    private readonly host: Host,
  ) {
    host.lifetime.addEventListener('abort', () => void this.queue(() => this.run?.engine.dispose()))
  }

  /** Runs a task after those before it. After a breakdown it starts again, so it must be safe to repeat. */
  inTurn<T>(task: () => Promise<T>): Promise<T> {
    const { lifetime } = this.host
    return this.queue(async () => {
      for (let breakdowns = 1; ; breakdowns++) {
        lifetime.throwIfAborted()
        await this.recover()
        try {
          return await task()
        } catch (error) {
          lifetime.throwIfAborted()
          if (!this.display.isDeviceFault(error) || breakdowns >= MAX_BREAKDOWNS) throw error
        }
      }
    })
  }

  /** Passes on an error from background work, if the user needs to know. */
  readonly report = (error: unknown): void => {
    if (!isCancellation(error) && !this.host.lifetime.aborted && !this.display.isDeviceFault(error))
      this.host.onError?.(error)
  }

  /** Puts the run on a moment's timeline, at or before it, and then calls `commit`. If that fails, the run is as it was. */
  async load(moment: Moment, choice: EngineKind | undefined, commit: () => void): Promise<void> {
    const { world, start } = moment.origin
    const [old, key] = [this.run as Run | undefined, this.runs.keyFor(world, choice)]
    const before = old?.moment
    // A run in progress stays on its engine, though a new one might be made differently by now.
    const isSame = this.key !== '' && moment.origin === before?.origin && choice === this.runs.choice.peek()
    const run = old && (isSame || key === this.key) ? old : await this.runs.create(moment, choice)
    const isNewBoard = run !== old || moment.origin !== before?.origin
    const fill = async (): Promise<Stats | null> => {
      await run.approach(moment)
      return isNewBoard && this.host.display ? run.count() : null
    }
    const isSlow =
      run !== old &&
      Math.max(run.boardCells, isSoup(start) ? start.width * start.height : 0) > MAX_QUICK_CELLS
    let stats
    try {
      stats = await (isSlow
        ? this.jobs.run('Making the board', (job) => untilAborted(fill(), job.signal))
        : fill())
      this.host.lifetime.throwIfAborted()
    } catch (error) {
      if (run !== old) run.engine.dispose()
      else if (this.display.isDeviceFault(error))
        Object.assign(run, { timeline: before, generation: before!.generation })
      else await run.approach(before!).then(() => run.seek(before!.generation))
      throw error
    }
    if (run !== old) old?.engine.dispose()
    this.run = run
    if (run !== old) this.key = key
    if (isNewBoard) this.display.show(run)
    else
      this.display.invalidate(
        run.generation < before.generation && moment.generation < before.generation - MAX_SMOOTH_REWIND
          ? 'replaced'
          : 'still',
      )
    batch(() => {
      if (stats) this.record(run.timeline, stats)
      this.publish()
      commit()
    })
  }

  /** Goes to a generation, as a job that the user or `stop` can cancel. */
  async seek(target: bigint, progress: Progress = {}, stop?: AbortSignal): Promise<void> {
    const { run, display } = this
    const [from, startMs] = [run.generation, performance.now()]
    if (target === from) return
    let shownMs = startMs
    const showProgress = (): void => {
      if (performance.now() - startMs < QUIET_SEEK_MS || !this.host.display) return
      this.countIfDue()
      // A picture now and then shows that work goes on, for a hundredth of the time.
      if (performance.now() - shownMs < clamp(100 * display.drawMs, QUIET_SEEK_MS, 2000)) return
      shownMs = performance.now()
      display.invalidate('advanced')
      display.flush().catch(this.report)
      this.publish()
    }
    const work = (job: JobControl): Promise<void> =>
      run.seek(target, {
        signal: progress.signal ?? job.signal,
        onProgress: (generation) => {
          job.onProgress(Number(((generation - from) * 1000n) / (target - from)) / 1000)
          if (generation < target) showProgress()
          return progress.onProgress?.(generation)
        },
      })
    await this.jobs.run(`Going to generation ${formatCount(target)}`, work, stop).finally(() => {
      display.invalidate('advanced')
      this.publish()
    })
  }

  /** Tells the signals where the run stands. */
  publish(): void {
    this.generation.value = this.run.generation
    this.engineKind.value = this.run.engine.kind
  }

  /** Counts now. This also waits for the device to finish. */
  async count(): Promise<Stats> {
    const { run } = this
    const { timeline } = run
    this.countedMs = performance.now()
    const stats = await run.count()
    this.record(timeline, stats)
    return stats
  }

  async countIfStale(): Promise<void> {
    if (this.countedOn !== this.run.timeline || this.counted.peek().generation !== this.run.generation)
      await this.count()
  }

  /** Starts a count if one is due, without waiting for it. */
  countIfDue(isUrgent = false): void {
    const cost = this.counted.peek().differing === undefined ? 1 : TWIN_COUNT_COST
    const gapMs = Math.min(
      MAX_COUNT_GAP_MS,
      cost * Math.max(MIN_COUNT_GAP_MS, this.run.queryCells / CELLS_PER_GAP_MS),
    )
    if (this.isCounting || (!isUrgent && performance.now() - this.countedMs < gapMs)) return
    this.isCounting = true
    this.count()
      .catch(this.report)
      .finally(() => (this.isCounting = false))
  }

  private record(timeline: Timeline, stats: Stats): void {
    batch(() => {
      this.runs.statistics.addCount({ ...timeline, generation: stats.generation }, stats)
      if (timeline === this.run.timeline) [this.counted.value, this.countedOn] = [stats, timeline]
    })
  }

  private async recover(): Promise<void> {
    let moment: Moment | undefined
    // A replay that breaks down in its turn must still end up where the run was.
    while (await this.display.recover()) {
      this.key = ''
      const goal = (moment ??= this.run?.moment)
      if (goal)
        await this.load(goal, this.runs.choice.peek(), () => {})
          .then(() => this.seek(goal.generation))
          .then(() => this.count())
          .catch(this.report)
    }
  }
}

function untilAborted<T>(work: Promise<T>, stop: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    stop.addEventListener('abort', () => reject(stop.reason))
    work.then(resolve, reject)
  })
}
