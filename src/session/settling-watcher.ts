import { SettlingFilter } from '../analysis/settling/settling-filter.ts'
import type { Earlier } from '../analysis/settling/settling.ts'
import { CapacityError } from '../core/errors.ts'
import { lastEditAt, type Revision, revisionOf, sparksAt, type Timeline } from '../document/timeline.ts'
import { Session } from './session.ts'
import type { SettlingFinder } from './settle.ts'
import { watch } from './watch.ts'

/** Beyond these, a proof would take longer and more memory than a note on the screen is worth. */
const MAX_PROVEN_CELLS = 2 ** 27
const MAX_PROVEN_POPULATION = 2 ** 24
/** Failing to prove a board with more cells takes seconds of a core, so only its counts can ask for that. */
const MAX_CHECKED_POPULATION = 2 ** 15
/** A pattern that has leapt further than this is followed from its start instead, since its gliders are too far out. */
const FAR = 100_000n

/** Notices from the population counts when the board seems to have settled, has that proved, and notes it in the statistics. */
export class SettlingWatcher {
  private readonly filter = new SettlingFilter()
  /** The revision that has been followed from its start. */
  private followed: Revision | undefined
  private proof: AbortController | null = null
  private checkedGeneration: bigint | null = null

  constructor(
    private readonly session: Session,
    private readonly finder: SettlingFinder,
  ) {
    watch(
      () => revisionOf(session.timeline),
      () => {
        this.proof?.abort()
        this.proof = null
        this.filter.reset()
      },
    )
    watch(
      () => session.counted,
      ({ generation, population }) => {
        if (this.checkedGeneration !== null && this.checkedGeneration !== generation) {
          this.proof?.abort()
          this.checkedGeneration = null
        }
        // A board that has only just been made or edited has not done anything yet.
        if (
          generation > lastEditAt(session.timeline) &&
          !this.proof &&
          this.filter.add(generation, population)
        )
          this.attempt()
      },
    )
  }

  /** Tries a proof of a paused board, without waiting for counts to suggest one. It is given up if the board moves on. */
  check(): void {
    const { generation, timeline, counted } = this.session
    if (
      this.proof ||
      (timeline.origin.soup && generation === 0n) ||
      counted.population > MAX_CHECKED_POPULATION
    )
      return
    this.attempt()
    this.checkedGeneration = this.proof && generation
  }

  private attempt(): void {
    const {
      timeline,
      generation,
      counted: { population },
      runs,
      runner,
    } = this.session
    const isTooLarge =
      (population > 0n && runner.run.boardCells > MAX_PROVEN_CELLS) || population > MAX_PROVEN_POPULATION
    if (runs.statistics.settlingOf(timeline) || isTooLarge || lastEditAt(timeline) > generation) return
    if (sparksAt(timeline)) return
    const proof = (this.proof = new AbortController())
    this.prove({ ...timeline, twin: undefined }, proof.signal)
      // Nobody asked, so a pattern that is beyond the limits of a proof is not worth a message.
      .catch((error: unknown) => error instanceof CapacityError || runner.report(error))
      .finally(() => (this.proof = this.proof === proof ? null : this.proof))
  }

  private async prove(timeline: Timeline, stop: AbortSignal): Promise<void> {
    const { runs, runner, generation } = this.session
    const [{ world }, first, revision] = [timeline.origin, lastEditAt(timeline), revisionOf(timeline)]
    if (!world.grid && generation - first > FAR && this.followed !== revision) {
      await (await import('./settle.ts')).settleTimeline(runs, this.finder, timeline, FAR, { signal: stop })
      this.followed = revision
      if (runs.statistics.settlingOf(timeline)) return
    }
    const { run } = runner
    if (run.position.revision !== revision) return
    const earlier: Earlier = async (notAfter) => {
      const checkpoint = runs.checkpoints.nearest(timeline, notAfter)
      if (checkpoint?.applied !== timeline.edits.length)
        return runs.boardAt({ ...timeline, generation: first }, stop)
      return { generation: checkpoint.generation, cells: checkpoint.cells }
    }
    const snapshot = await run.engine.read()
    stop.throwIfAborted()
    const settling = await this.finder(stop)(world, snapshot, earlier, first)
    if (settling) runs.statistics.addSettling(timeline, settling)
  }
}
