import type { Stats } from '../../core/engine.ts'
import { maxBig } from '../../core/rect.ts'
import { Signal } from '../../core/signal.ts'
import { Series } from './series.ts'
import type { Session } from '../session.ts'
import type { Timeline } from '../history/timeline.ts'

const MIN_INTERVAL_MS = 60
/** Counting reads the whole board, so a large one is counted less often. */
const CELLS_PER_INTERVAL_MS = 4e5
const MAX_INTERVAL_MS = 4000
const KEPT_SERIES = 4

/** Counts the population as a run goes on, and keeps its record. */
export class Monitor {
  readonly counted = new Signal<Stats>()
  latest: Stats = { generation: 0n, population: 0n, bounds: null }
  series = new Series('')
  /** The soups before this run, newest first. */
  earlier: Series[] = []
  /** The furthest generation that this timeline has been run to. */
  furthest = 0n
  private readonly session: Session
  private timeline: Timeline | null = null
  private counting = false
  private countedMs = 0

  constructor(session: Session) {
    this.session = session
  }

  /** Counts now. This also waits for the device to finish. */
  async count(): Promise<Stats> {
    const { run } = this.session
    const { timeline } = run
    this.follow(timeline, run.generation)
    this.countedMs = performance.now()
    const stats = await run.stats()
    if (timeline !== this.timeline) return stats
    this.latest = stats
    this.furthest = maxBig(this.furthest, stats.generation)
    this.series.add(Number(stats.generation), Number(stats.population))
    this.counted.emit(stats)
    return stats
  }

  /** Starts a count if one is due, without waiting for it. A run's first moments change fastest, so they are `eager`. */
  poll(eager = false): void {
    const intervalMs = Math.min(
      MAX_INTERVAL_MS,
      Math.max(MIN_INTERVAL_MS, this.session.run.queryCells / CELLS_PER_INTERVAL_MS),
    )
    if (this.counting || (!eager && performance.now() - this.countedMs < intervalMs)) return
    this.counting = true
    this.count()
      .catch((error: unknown) => this.session.report(error))
      .finally(() => (this.counting = false))
  }

  private follow(timeline: Timeline, generation: bigint): void {
    const old = this.timeline
    if (timeline === old) return
    this.timeline = timeline
    this.furthest = generation
    if (timeline.origin === old?.origin) return this.series.cutAfter(Number(generation))
    if (old?.origin.soup && this.series.generations.length > 1)
      this.earlier = [this.series, ...this.earlier].slice(0, KEPT_SERIES)
    const { soup, about } = timeline.origin
    this.series = new Series(
      soup ? `${Number((soup.density * 100).toPrecision(4))}%` : (about?.name ?? 'Pattern'),
    )
  }
}
