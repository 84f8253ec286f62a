import { type Formation, formedAt } from '../analysis/census/formation.ts'
import type { Boxed } from '../analysis/census/pick.ts'
import type { Tally } from '../analysis/census/tally.ts'
import type { Identity } from '../analysis/identity/identity.ts'
import type { Peak } from '../analysis/identity/walk.ts'
import { runSearch } from '../analysis/search/search.ts'
import type { Search, SoupJobs, SoupWorker } from '../analysis/search/soup-pool.ts'
import { type SweepRun, sweepSoup } from '../analysis/search/sweep.ts'
import type { SeriesRow } from '../analysis/series.ts'
import { type Cells, NO_CELLS } from '../core/cells.ts'
import { InputError } from '../core/errors.ts'
import { TELLING_SIDE } from '../core/limits.ts'
import { type Pattern, withoutHistory } from '../core/pattern.ts'
import { centredRect, type Place } from '../core/rect.ts'
import { worldIn } from '../core/rule.ts'
import { fillsSpace } from '../core/rules/background.ts'
import type { SoupSettings } from '../core/settings.ts'
import { firstGeneration, lastEditAt, type Moment, soupTimeline, type Timeline } from '../core/timeline.ts'
import { type Boards, checkTwinSize } from './boards.ts'
import type { Parts } from './parts.ts'
import { findSettling, proofsIn } from './watch/find-settling.ts'
import type { Settling } from './watch/log.ts'
import { Connection } from './workers/connection.ts'

/** Counting every generation of a longer run would take too long. */
const PEAK_WITHIN = 100_000n

/** The lab's commands. All but `twin` work on a second run or in workers, and leave the board on screen alone. */
export class Lab {
  private readonly parts: Parts
  private readonly boards: Boards

  constructor(parts: Parts, boards: Boards) {
    this.parts = parts
    this.boards = boards
  }

  /** Starts a twin in which a cell is flipped: the one given or, if that is only `near`, one that makes a difference. */
  twin(place: Place, near: boolean): Promise<void> {
    const { foreground, tasks } = this.parts
    return this.boards.editWith(async (board) => {
      const { rule, grid } = board.moment().timeline.origin.world
      checkTwinSize(grid ? grid.width * grid.height : foreground.run.boardCells)
      const square = centredRect(TELLING_SIDE, TELLING_SIDE)
      const around = near && (await board.read({ ...square, x: square.x + place.x, y: square.y + place.y }))
      const cell = around ? await tasks.run((worker) => worker.findTellingCell(rule, around, place)) : place
      await board.write({ kind: 'twin', cell })
    })
  }

  identify(pattern: Pattern, stop: AbortSignal): Promise<Identity> {
    return this.parts.tasks.runAsJob(
      'Identifying',
      (worker, onProgress) => worker.identifyPattern(pattern, onProgress),
      stop,
    )
  }

  /** An object of a board, or the activity around one of its live cells, alone on the plane. */
  async pick(board: Pattern, target: Boxed | Place): Promise<Pattern | null> {
    const { rule, cells, ...world } = withoutHistory(board)
    const picked = await this.parts.tasks.runAsJob('Identifying', (worker) =>
      worker.pickCells(worldIn({ rule, ...world }), cells, target),
    )
    return picked && { rule, grid: null, cells: picked, generation: 0n }
  }

  /** How a timeline ends, or null if it has not settled `maxGenerations` after its last edit. */
  async settle(timeline: Timeline, maxGenerations: bigint): Promise<Settling | null> {
    const { jobs, runs } = this.parts
    const first = lastEditAt(timeline)
    if (!runs.log.settlingOf(timeline)) {
      await jobs.run('Running until it settles', ({ signal, onProgress }) =>
        findSettling(this.parts, timeline, maxGenerations, {
          signal,
          // Most boards settle long before the limit.
          onProgress: (generation) =>
            onProgress(Math.sqrt(Number(generation - first) / Number(maxGenerations))),
        }),
      )
    }
    return runs.log.settlingOf(timeline)
  }

  /** The highest population from a timeline's last edit up to a moment. The counts on the way are logged. */
  async peak({ timeline, generation }: Moment): Promise<Peak> {
    const { runs, tasks } = this.parts
    const start = await runs.boardAt({ timeline, generation: lastEditAt(timeline) })
    const { counts, ...peak } = await tasks.runAsJob('Looking for the peak', (worker, onProgress) =>
      worker.findPeak(timeline.origin.world, start, Number(generation - start.generation), onProgress),
    )
    for (const count of counts) runs.log.addCount({ timeline, generation: count.generation }, count)
    this.parts.news.changed.emit()
    return peak
  }

  /** The exact series of some runs, each up to its moment and with its peak. */
  series(ends: readonly Moment[], every: bigint): Promise<SeriesRow[][]> {
    return this.parts.tasks.runAsJob('Counting', (worker, onProgress) =>
      worker.seriesOf(ends, every, onProgress, PEAK_WITHIN),
    )
  }

  seriesCsv(ends: readonly Moment[], every: bigint): Promise<string> {
    return this.parts.tasks.runAsJob('Counting', (worker, onProgress) =>
      worker.seriesAsCsv(ends, every, onProgress),
    )
  }

  /** Some cells one generation on, alone on the plane, under the rule on screen. */
  async step(cells: Cells): Promise<Cells> {
    const { timeline, generation } = this.parts.foreground.run
    const { rule } = timeline.origin.world
    if (fillsSpace(rule))
      throw new InputError(`Under ${rule.name} empty space comes alive, so cells cannot step on their own.`)
    return this.parts.tasks.runAsJob('Stepping', (worker) => worker.stepCells(rule, { cells, generation }))
  }

  /** Runs each soup until it settles or reaches `maxGenerations`, and hands over the results as they come. */
  sweep(
    soups: readonly SoupSettings[],
    maxGenerations: bigint,
    onRun: (run: SweepRun) => void,
  ): Promise<void> {
    const { jobs, runs, tasks } = this.parts
    return jobs.run('Sweeping densities', ({ signal, onProgress }) =>
      runs.lend({ timeline: soupTimeline(soups[0]), generation: 0n }, async ({ engine }) => {
        for (const [index, soup] of soups.entries()) {
          onProgress(index / soups.length)
          onRun(await sweepSoup(engine, soup, { maxGenerations, signal, ...proofsIn(tasks, signal) }))
        }
      }),
    )
  }

  /** Adds to a tally on all cores but one, until the search ends or is cancelled. */
  search(search: Search, tally: Tally, onProgress: () => void, stop: AbortSignal): Promise<void> {
    const { jobs, lifetime } = this.parts
    const start = (): SoupWorker => {
      const worker = new Connection<SoupJobs>(
        new Worker(new URL('./workers/soup.worker.ts', import.meta.url), { type: 'module' }),
        lifetime,
      )
      return {
        jobs: {
          searchBatch: (batch) => worker.call((remote) => remote.searchBatch(batch)),
          sweep: (...job) => worker.call((remote) => remote.sweep(...job)),
        },
        stop: () => worker.abort(new DOMException('The search was stopped.', 'AbortError')),
      }
    }
    const workers = Math.max(1, navigator.hardwareConcurrency - 1)
    return jobs.run(
      'Searching soups',
      ({ signal }) => runSearch(search, tally, { workers, start, signal }, onProgress),
      stop,
    )
  }

  /** When and where an object, seen at a moment, came to be. */
  findFormation(seen: Moment, object: Boxed): Promise<Formation> {
    const { jobs, runs } = this.parts
    const { timeline } = seen
    return jobs.run('Looking for when it formed', ({ signal }) =>
      runs.lend(seen, (run) => {
        // Each probe of the search replays from the ones before it.
        run.leavesCheckpoints = true
        return formedAt(
          object,
          withoutHistory({ ...timeline.origin.world, cells: NO_CELLS, generation: 0n }),
          seen.generation,
          firstGeneration(timeline),
          async (generation) => {
            await run.seek(generation, { signal })
            return withoutHistory(await run.read())
          },
        )
      }),
    )
  }
}
