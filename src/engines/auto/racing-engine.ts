import { type Edit, type Engine, isSoup, type Start } from '../../core/engine.ts'
import { MovingEngine } from './moving-engine.ts'

/** The CPU is first tried once the GPU has been behind for this long. After each loss it waits eight times as long. */
const FIRST_PATIENCE_MS = 2500
/** A software renderer competes for the same cores, so the CPU runs many short heats and is judged by its best. */
const [HEATS, HEAT_MS, MAX_RACE_MS] = [60, 3, 1500]
/** The GPU's rate is an average, and includes the pictures and counts on which the CPU would spend a quarter of its time. */
const CLEAR_WIN = 1.6
/** Reading a larger board back would itself be a visible break. */
const MAX_RACED_CELLS = 2 ** 28

/**
 * A board that starts on the GPU, and stays there while that holds the chosen speed. When it cannot, a copy runs on the
 * CPU for a moment, and the run moves over if that is faster, as it is where the GPU is a software renderer.
 */
export class RacingEngine extends MovingEngine {
  private readonly create: (kind: 'gpu' | 'cpu') => Promise<Engine>
  private behind = { ms: 0, timedMs: 0, generations: 0 }
  private patienceMs = FIRST_PATIENCE_MS
  private isRacing = false
  /** A CPU engine that has won, and takes over at the next step. */
  private winner: Engine | null = null

  constructor(gpu: Engine, create: (kind: 'gpu' | 'cpu') => Promise<Engine>) {
    super(gpu)
    this.create = create
  }

  /** A new soup starts on the GPU again. Going back within a run stays where it is. */
  async load(start: Start): Promise<void> {
    this.behind = { ms: 0, timedMs: 0, generations: 0 }
    if (isSoup(start) && this.kind === 'cpu') await this.moveTo(await this.create('gpu'), start)
    else await this.current.load(start)
  }

  write(edit: Edit): Promise<void> {
    return this.current.write(edit)
  }

  async advance(generations: bigint, budgetMs: number): Promise<bigint> {
    const { winner } = this
    if (winner && generations > 0n) {
      const snapshot = await this.current.read()
      this.winner = null
      await this.moveTo(winner, snapshot)
    }
    return this.advanceCurrent(generations, budgetMs)
  }

  fellBehind(generations: bigint, elapsedMs: number): void {
    if (this.kind !== 'gpu' || this.isRacing || this.winner || (this.spanCells ?? 0) > MAX_RACED_CELLS) return
    const { behind } = this
    behind.ms += elapsedMs
    // The first frames are slow, while batches grow and kernels compile.
    if (behind.ms > this.patienceMs / 2) {
      behind.generations += Number(generations)
      behind.timedMs += elapsedMs
    }
    if (behind.ms < this.patienceMs) return
    this.behind = { ms: 0, timedMs: 0, generations: 0 }
    this.isRacing = true
    // A race that fails, as for lack of memory, is only a race lost.
    void this.race(behind.generations / behind.timedMs)
      .catch(() => null)
      .then((winner) => {
        this.isRacing = false
        if (this.disposed) return winner?.dispose()
        this.winner = winner
        if (!winner) this.patienceMs *= 8
      })
  }

  override dispose(): void {
    super.dispose()
    this.winner?.dispose()
  }

  /** The GPU plays on meanwhile. Resolves to the CPU engine if that beats this many generations a millisecond. */
  private async race(gpuRate: number): Promise<Engine | null> {
    const snapshot = await this.read()
    const cpu = await this.create('cpu')
    let wins = false
    try {
      await cpu.load(snapshot)
      const endMs = performance.now() + MAX_RACE_MS
      for (
        let heat = 0, from = snapshot.generation;
        heat < HEATS && !wins && performance.now() < endMs;
        heat++
      ) {
        const startMs = performance.now()
        const to = await cpu.advance(2n ** 30n, HEAT_MS)
        wins = Number(to - from) / (performance.now() - startMs) > CLEAR_WIN * gpuRate
        from = to
      }
      return wins ? cpu : null
    } finally {
      if (!wins) cpu.dispose()
    }
  }
}
