import { isSoup, type Stats } from '../../core/engine.ts'
import { formatCount } from '../../core/numbers.ts'
import { Signal } from '../../core/signal.ts'
import type { Moment } from '../../core/timeline.ts'
import type { Renderer } from '../../view/picture.ts'
import type { Stage } from '../../view/stage.ts'
import type { Jobs } from '../jobs.ts'
import type { News } from '../news.ts'
import type { Run } from './run.ts'
import type { Runs } from './runs.ts'

/** A new board of more cells than this takes long enough for the user to be able to cancel it. */
const MAX_QUICK_CELLS = 2 ** 26
/** Going back no more generations than this keeps the picture's trails, and what it knows to be settled. */
const MAX_SMOOTH_REWIND = 8n
const MIN_WATCHED_MS = 250
/** Counting reads the whole board, so a large one is counted less often. */
const [MIN_COUNT_GAP_MS, MAX_COUNT_GAP_MS] = [60, 4000]
const CELLS_PER_COUNT_GAP_MS = 4e5
/** With a twin, a count fetches the cells of both boards. */
const TWIN_COUNT_COST = 4

/** The run that is on screen. Whatever moves it must have its turn in the queue. */
export class Foreground {
  readonly counted = new Signal<Stats>()
  /** Set by the first `begin`. */
  run!: Run
  private readonly runs: Runs
  private readonly stage: Stage
  private readonly jobs: Jobs
  private readonly news: News
  private key = ''
  private counting = false
  private countedMs = 0

  constructor(runs: Runs, stage: Stage, jobs: Jobs, news: News) {
    this.runs = runs
    this.stage = stage
    this.jobs = jobs
    this.news = news
  }

  /** Undefined before the first board. */
  get moment(): Moment | undefined {
    return this.run?.moment
  }

  /** Puts a timeline on screen, at or before a generation. If that fails, the board stays as it was. */
  async begin(moment: Moment): Promise<void> {
    const { world, start } = moment.timeline.origin
    const soupCells = isSoup(start) ? start.width * start.height : 0
    const key = this.runs.keyFor(world)
    const old: Run | undefined = this.run
    const run = key === this.key ? old : await this.runs.create(moment.timeline)
    try {
      const loading = run.rewind(moment)
      await (run !== old && Math.max(run.boardCells, soupCells) > MAX_QUICK_CELLS
        ? this.awaitBoard(run, loading)
        : loading)
      this.stage.show({
        engine: run.engine,
        picture: run.picture,
        world,
      })
    } catch (error) {
      if (run !== old) run.dispose()
      throw error
    }
    if (run !== old) old?.dispose()
    this.run = run
    this.key = key
  }

  /** Goes to a generation, as a job that the user or `signal` can cancel. */
  async travel(target: bigint, signal?: AbortSignal): Promise<void> {
    const { run, stage, news } = this
    if (target === run.generation) return
    const from = target < run.generation ? 0n : run.generation
    const change = target < run.generation - MAX_SMOOTH_REWIND ? 'replaced' : 'advanced'
    const startMs = performance.now()
    let shownMs = startMs
    const showProgress = (): void => {
      // A count drains the GPU's queue, which a short step would feel.
      if (performance.now() - startMs > MIN_WATCHED_MS) this.countIfDue()
      // A picture now and then shows that work goes on, for a hundredth of the time.
      if (performance.now() - shownMs < Math.min(2000, Math.max(250, 100 * stage.drawMs))) return
      shownMs = performance.now()
      stage.invalidate('advanced')
      stage.flush().catch(news.report)
      news.changed.emit()
    }
    try {
      await this.jobs.run(
        `Going to generation ${formatCount(target)}`,
        (job) =>
          run.seek(target, {
            signal: job.signal,
            onProgress: (generation) => {
              job.onProgress(Number(((generation - from) * 1000n) / (target - from || 1n)) / 1000)
              if (generation < target) showProgress()
            },
          }),
        signal,
      )
    } finally {
      stage.invalidate(change)
    }
  }

  /** Starts afresh on another renderer, and returns to the moment that was on screen, if there was one. */
  async rebuild(renderer: Renderer, moment: Moment | undefined): Promise<void> {
    this.stage.setRenderer(renderer)
    this.key = ''
    if (!moment) return
    await this.begin(moment)
    await this.travel(moment.generation)
    await this.count()
  }

  /** Counts now. This also waits for the device to finish. */
  async count(): Promise<Stats> {
    const { run } = this
    this.countedMs = performance.now()
    const stats = await run.count()
    if (stats === this.run.latest) this.counted.emit(stats)
    return stats
  }

  /** Starts a count if one is due, without waiting for it. A run's first moments change fastest, so they are `eager`. */
  countIfDue(eager = false): void {
    const { queryCells, latest } = this.run
    const cost = latest.differing === undefined ? 1 : TWIN_COUNT_COST
    const gapMs = cost * Math.max(MIN_COUNT_GAP_MS, queryCells / CELLS_PER_COUNT_GAP_MS)
    const isDue = eager || performance.now() - this.countedMs >= Math.min(MAX_COUNT_GAP_MS, gapMs)
    if (this.counting || !isDue) return
    this.counting = true
    this.count()
      .catch(this.news.report)
      .finally(() => (this.counting = false))
  }

  /** Waits until the device has really filled a new board, which a count shows, or until the user gives up. */
  private awaitBoard(run: Run, loading: Promise<void>): Promise<unknown> {
    return this.jobs.run(
      'Making the board',
      ({ signal }) =>
        new Promise((resolve, reject) => {
          signal.addEventListener('abort', () => reject(signal.reason))
          loading.then(() => (signal.aborted ? null : run.count())).then(resolve, reject)
        }),
    )
  }
}
