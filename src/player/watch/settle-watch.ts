import { SettleScreen } from '../../analysis/settling/settle-screen.ts'
import type { Snapshot, Stats } from '../../core/engine.ts'
import { CapacityError } from '../../core/errors.ts'
import { lastEditAt, type Timeline } from '../../core/timeline.ts'
import type { News } from '../news.ts'
import type { Foreground } from '../run/foreground.ts'
import type { Runs } from '../run/runs.ts'
import type { Tasks } from '../workers/tasks.ts'

/** Beyond these, a proof would take longer and more memory than a note on the screen is worth. */
const MAX_PROVEN_CELLS = 2 ** 27
const MAX_PROVEN_POPULATION = 2 ** 24
/** Failing to prove a board with more cells takes seconds of a core, so only its counts can ask for that. */
const MAX_CHECKED_POPULATION = 2 ** 15
/** A pattern that has leapt further than this is followed from its start instead, since its gliders are too far out. */
const FAR = 100_000n

/** Notices from the population counts when the board seems to have settled, has a worker prove it, and logs it. */
export class SettleWatch {
  private readonly foreground: Foreground
  private readonly runs: Runs
  private readonly tasks: Tasks
  private readonly news: News
  private readonly screen = new SettleScreen()
  /** The timelines that have been followed from their start. */
  private readonly followed = new WeakSet<Timeline>()
  private timeline: Timeline | null = null
  private proof: AbortController | null = null
  private checkedGeneration: bigint | null = null

  constructor(foreground: Foreground, runs: Runs, tasks: Tasks, news: News) {
    this.foreground = foreground
    this.runs = runs
    this.tasks = tasks
    this.news = news
    foreground.counted.listen((stats) => this.observe(stats))
  }

  /** Tries a proof of a paused board, without waiting for counts to suggest one. It is given up if the board moves on. */
  check(): void {
    const { generation, timeline, latest } = this.foreground.run
    if (
      this.proof ||
      (timeline.origin.soup && generation === 0n) ||
      latest.population > MAX_CHECKED_POPULATION
    )
      return
    this.attempt()
    this.checkedGeneration = this.proof && generation
  }

  private attempt(): void {
    const { timeline, generation, latest, boardCells } = this.foreground.run
    const { population } = latest
    const tooLarge = (population > 0n && boardCells > MAX_PROVEN_CELLS) || population > MAX_PROVEN_POPULATION
    const editsAhead = lastEditAt(timeline) > generation
    if (this.runs.log.settlingOf(timeline) || tooLarge || editsAhead) return
    const proof = (this.proof = new AbortController())
    this.prove(timeline, proof.signal)
      // Nobody asked, so a pattern that is beyond the limits of a proof is not worth a message.
      .catch((error: unknown) => error instanceof CapacityError || this.news.report(error))
      .finally(() => (this.proof = this.proof === proof ? null : this.proof))
  }

  private observe({ generation, population }: Stats): void {
    const { timeline } = this.foreground.run
    if (timeline !== this.timeline) {
      this.proof?.abort()
      this.screen.reset()
      this.timeline = timeline
      this.proof = null
      // A board that has only just been made or edited has not done anything yet.
      return
    }
    if (this.checkedGeneration !== null && this.checkedGeneration !== generation) {
      this.proof?.abort()
      this.checkedGeneration = null
    }
    if (!this.proof && this.screen.add(generation, population)) this.attempt()
  }

  private async prove(timeline: Timeline, signal: AbortSignal): Promise<void> {
    const { runs, tasks } = this
    const { world } = timeline.origin
    const first = lastEditAt(timeline)
    const { findSettling, proofsIn } = await import('./find-settling.ts')
    signal.throwIfAborted()
    if (!world.grid && this.foreground.run.generation - first > FAR && !this.followed.has(timeline)) {
      await findSettling({ runs, tasks }, timeline, FAR, { signal })
      this.followed.add(timeline)
      if (runs.log.settlingOf(timeline)) return this.news.changed.emit()
    }
    const { run } = this.foreground
    if (run.timeline !== timeline || run.generation < first) return
    const earlier = async (notAfter: bigint): Promise<Snapshot> => {
      const checkpoint = runs.checkpoints.nearest(timeline, notAfter)
      if (checkpoint?.applied !== timeline.edits.length)
        return runs.boardAt({ timeline, generation: first }, signal)
      return { generation: checkpoint.generation, cells: checkpoint.cells }
    }
    const { prove, locate } = proofsIn(tasks, signal)
    const snapshot = await run.engine.read()
    const settled = await prove(world, snapshot)
    if (!settled) return
    runs.log.addSettling(timeline, settled, await locate(world, snapshot, earlier, first))
    this.news.changed.emit()
  }
}
