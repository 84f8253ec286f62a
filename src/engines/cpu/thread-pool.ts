// Several threads on one board. The engine's own thread leads, and never waits for a helper that has not begun a job.
import type { Grid } from '../../core/grid.ts'
import { groupStepper, type SharedBoard, startKernel, type StepGroups } from './shared-board.ts'

/** The threads that a caller can lend to the CPU engine. Its own must be allowed to block. */
export interface Threads {
  /** How many a board of this size may use, its own included. */
  countFor(grid: Grid): number
  /** Starts a thread that calls `help(assignment)`, and returns a function that ends it. */
  start(assignment: Assignment): () => void
}

export interface Assignment {
  readonly board: SharedBoard
  readonly control: Int32Array
  /** Which thread this is, from 0 for the leader, and of how many. */
  readonly member: number
  readonly members: number
}

/** Words of `control`, a cache line apart. After them comes, for each job, the last round in which it was taken. */
const [ROUND, JOBS_LEFT, AWAKE_BLOCKS, TAKEN] = [0, 16, 17, 32]
/** Enough for the others to make up for a thread that is late, or has the busiest part of the board. */
const JOBS_EACH = 16
/** Waking a thread takes as long as stepping millions of cells, so it looks this many times before it sleeps. */
const SPINS = 50_000

/** The leader's end. A round is a generation: each thread starts on its own part of the board, then takes what is left. */
export class ThreadPool {
  private readonly own: Assignment
  private readonly stops: (() => void)[]

  constructor(
    threads: Threads,
    board: SharedBoard,
    private readonly stepGroups: StepGroups,
  ) {
    const members = threads.countFor(board.layout.grid)
    const control = new Int32Array(new SharedArrayBuffer(4 * (TAKEN + members * JOBS_EACH)))
    this.own = { board, control, member: 0, members }
    this.stops = Array.from({ length: members - 1 }, (_, i) => threads.start({ ...this.own, member: i + 1 }))
  }

  /** Writes every block of a side. Returns how many blocks were awake. */
  step(side: number): number {
    const { control, members } = this.own
    // The lowest bit of a round is its side.
    const round = ((control[ROUND] + 2) & ~1) | side
    Atomics.store(control, AWAKE_BLOCKS, 0)
    Atomics.store(control, JOBS_LEFT, members * JOBS_EACH)
    Atomics.store(control, ROUND, round)
    Atomics.notify(control, ROUND)
    work(this.own, this.stepGroups, round)
    for (let left = Atomics.load(control, JOBS_LEFT); left > 0;) left = nextValue(control, JOBS_LEFT, left)
    return Atomics.load(control, AWAKE_BLOCKS)
  }

  dispose(): void {
    for (const stop of this.stops) stop()
  }
}

/** A helper's whole life. */
export function help(assignment: Assignment): never {
  const stepGroups = groupStepper(startKernel(assignment.board), assignment.board.layout)
  for (let round = 0; ;) {
    round = nextValue(assignment.control, ROUND, round)
    work(assignment, stepGroups, round)
  }
}

function work({ board, control, member, members }: Assignment, stepGroups: StepGroups, round: number): void {
  const jobs = members * JOBS_EACH
  const groupsEach = board.layout.groups / jobs
  for (let i = 0; i < jobs; i++) {
    // Other threads' parts are taken from the far end, so that each tends to keep the cells that are in its cache.
    const job =
      i < JOBS_EACH ? member * JOBS_EACH + i : (member * JOBS_EACH + JOBS_EACH - 1 - i + jobs) % jobs
    const taken = Atomics.load(control, TAKEN + job)
    // A helper that has slept through the end of its round finds every job taken, in that round or a later one.
    if (((round - taken) | 0) <= 0 || Atomics.compareExchange(control, TAKEN + job, taken, round) !== taken)
      continue
    const awake = stepGroups(round & 1, Math.round(job * groupsEach), Math.round((job + 1) * groupsEach))
    Atomics.add(control, AWAKE_BLOCKS, awake)
    if (Atomics.sub(control, JOBS_LEFT, 1) === 1) Atomics.notify(control, JOBS_LEFT)
  }
}

/** Waits for a word of `control` to be other than `old`. */
function nextValue(control: Int32Array, index: number, old: number): number {
  for (let spins = 0; ; spins++) {
    const value = Atomics.load(control, index)
    if (value !== old) return value
    if (spins >= SPINS) Atomics.wait(control, index, old)
  }
}
