import { proxy } from 'comlink'
import { SettleScreen } from '../../analysis/settling/settle-screen.ts'
import type { Snapshot, Stats } from '../../core/engine.ts'
import { firstGeneration, type Timeline } from '../../core/timeline.ts'
import type { News } from '../news.ts'
import type { Foreground } from '../run/foreground.ts'
import type { Runs } from '../run/runs.ts'
import type { Tasks } from '../workers/tasks.ts'

/** Beyond these, a proof would take longer and more memory than a note on the screen is worth. */
const MAX_PROVEN_CELLS = 2 ** 27
const MAX_PROVEN_POPULATION = 2 ** 24
/** A soup of this many cells that lost this share of them since a count this many generations ago is still burning down. */
const [BURNING_CELLS, BURNING_SHARE] = [2 ** 15, 0.005]
const [NEAREST_COUNT, FURTHEST_COUNT] = [64, 1024]

/** Notices from the population counts when the board seems to have settled, has a worker prove it, and logs it. */
export class SettleWatch {
  private readonly foreground: Foreground
  private readonly runs: Runs
  private readonly tasks: Tasks
  private readonly news: News
  private readonly screen = new SettleScreen()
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
    const { generation, timeline } = this.foreground.run
    if (this.proof || (timeline.origin.soup && (generation === 0n || this.isBurning()))) return
    this.attempt()
    this.checkedGeneration = this.proof && generation
  }

  /** Failing to prove a large soup takes seconds of a core, so its log is consulted first. */
  private isBurning(): boolean {
    const { latest, timeline } = this.foreground.run
    const { generations, populations } = this.runs.log.populationsOn(timeline)
    const [now, population] = [Number(latest.generation), Number(latest.population)]
    const before = generations.findLastIndex((generation) => generation <= now - NEAREST_COUNT)
    if (before < 0 || population < BURNING_CELLS || now - generations[before] > FURTHEST_COUNT) return false
    return populations[before] - population > BURNING_SHARE * population
  }

  private attempt(): void {
    const { timeline, generation, latest, boardCells } = this.foreground.run
    const { population } = latest
    const tooLarge = (population > 0n && boardCells > MAX_PROVEN_CELLS) || population > MAX_PROVEN_POPULATION
    const editsAhead = (timeline.edits.at(-1)?.generation ?? 0n) > generation
    if (this.runs.log.settlingOf(timeline) || tooLarge || editsAhead) return
    const proof = (this.proof = new AbortController())
    this.prove(timeline, proof.signal)
      .catch(this.news.report)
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
    const first = timeline.edits.at(-1)?.generation ?? firstGeneration(timeline)
    const earlier = async (notAfter: bigint): Promise<Snapshot> => {
      const checkpoint = runs.checkpoints.nearest(timeline, notAfter)
      if (checkpoint?.applied !== timeline.edits.length)
        return runs.boardAt({ timeline, generation: first }, signal)
      return { generation: checkpoint.generation, cells: checkpoint.cells }
    }
    const snapshot = await this.foreground.run.engine.read()
    const settled = await tasks.run((worker) => worker.proveSettled(world, snapshot), signal)
    if (!settled) return
    const generation = await tasks.run(
      (worker) => worker.settledAt(world, snapshot, proxy(earlier), first),
      signal,
    )
    const orEarlier = generation === first && first > 0n && timeline.edits.length === 0
    runs.log.addSettling(timeline, { ...settled, generation, orEarlier })
    this.news.changed.emit()
  }
}
