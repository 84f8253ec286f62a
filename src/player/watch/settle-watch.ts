import { proxy } from 'comlink'
import { SettleScreen } from '../../analysis/settling/settle-screen.ts'
import type { Settled } from '../../analysis/settling/settling.ts'
import type { Snapshot, Stats } from '../../core/engine.ts'
import { Signal } from '../../core/signal.ts'
import { isCancellation } from '../jobs.ts'
import type { Monitor } from './monitor.ts'
import type { Session } from '../session.ts'
import { firstGeneration, type Timeline } from '../history/timeline.ts'

/** Beyond these, a proof would take longer and more memory than a note on the screen is worth. */
const MAX_PROVEN_CELLS = 2 ** 27
const MAX_PROVEN_POPULATION = 2 ** 24
/** A soup of this many cells that lost this share of them since a count this many generations ago is still burning down. */
const [BURNING_CELLS, BURNING_SHARE] = [2 ** 15, 0.005]
const [NEAREST_COUNT, FURTHEST_COUNT] = [64, 1024]

export interface Settling extends Settled {
  readonly generation: bigint
}

/** Notices from the GPU's population counts when the board seems to have settled, and has a worker prove it. */
export class SettleWatch {
  readonly settled = new Signal<Settling>()
  private readonly session: Session
  private readonly monitor: Monitor
  private readonly screen = new SettleScreen()
  private timeline: Timeline | null = null
  private found: Settling | null = null
  private proof: AbortController | null = null
  private checkedGeneration: bigint | null = null

  constructor(session: Session, monitor: Monitor) {
    this.session = session
    this.monitor = monitor
    monitor.counted.listen((stats) => this.observe(stats))
  }

  /** How the board on screen has settled, if it is known to have. */
  get current(): Settling | null {
    const { timeline, generation } = this.session.run
    return timeline === this.timeline && this.found && generation >= this.found.generation ? this.found : null
  }

  /** Tries a proof of a paused board, without waiting for counts to suggest one. It is given up if the board moves on. */
  check(): void {
    const { generation, timeline } = this.session.run
    if (this.proof || (timeline.origin.soup && (generation === 0n || this.isBurning()))) return
    this.attempt()
    this.checkedGeneration = this.proof && generation
  }

  /** Failing to prove a large soup takes seconds of a core, so its record is consulted first. */
  private isBurning(): boolean {
    const { latest, series } = this.monitor
    const [now, population] = [Number(latest.generation), Number(latest.population)]
    const before = series.generations.findLastIndex((generation) => generation <= now - NEAREST_COUNT)
    if (before < 0 || population < BURNING_CELLS || now - series.generations[before] > FURTHEST_COUNT)
      return false
    return series.populations[before] - population > BURNING_SHARE * population
  }

  private attempt(): void {
    const { run } = this.session
    const { population } = this.monitor.latest
    const tooLarge =
      (population > 0n && run.boardCells > MAX_PROVEN_CELLS) || population > MAX_PROVEN_POPULATION
    const editsAhead = (run.timeline.edits.at(-1)?.generation ?? 0n) > run.generation
    if (this.found || this.proof || tooLarge || editsAhead) return
    const proof = (this.proof = new AbortController())
    this.prove(run.timeline, proof.signal)
      .catch((error: unknown) => isCancellation(error) || this.session.report(error))
      .finally(() => (this.proof = this.proof === proof ? null : this.proof))
  }

  private observe({ generation, population }: Stats): void {
    const { timeline } = this.session.run
    if (timeline !== this.timeline) {
      this.proof?.abort()
      this.screen.reset()
      this.timeline = timeline
      this.found = this.proof = null
      // A board that has only just been made or edited has not done anything yet.
      return
    }
    if (this.checkedGeneration !== null && this.checkedGeneration !== generation) {
      this.proof?.abort()
      this.checkedGeneration = null
    }
    if (!this.found && !this.proof && this.screen.add(generation, population)) this.attempt()
  }

  private async prove(timeline: Timeline, signal: AbortSignal): Promise<void> {
    const { session } = this
    const { world } = timeline.origin
    const first = timeline.edits.at(-1)?.generation ?? firstGeneration(timeline)
    const earlier = async (notAfter: bigint): Promise<Snapshot> => {
      const checkpoint = session.checkpoints.nearest(timeline, notAfter)
      if (checkpoint?.applied !== timeline.edits.length) return session.boardAt(timeline, first, signal)
      return { generation: checkpoint.generation, cells: checkpoint.cells }
    }
    const snapshot = await session.run.engine.read()
    const settled = await session.tasks.run((worker) => worker.proveSettled(world, snapshot), signal)
    if (!settled) return
    const generation = await session.tasks.run(
      (worker) => worker.settledAt(world, snapshot, proxy(earlier), first),
      signal,
    )
    signal.throwIfAborted()
    this.found = { ...settled, generation }
    this.settled.emit(this.found)
    session.changed.emit()
  }
}
