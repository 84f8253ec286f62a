import type { Engine, Snapshot } from '../../core/engine.ts'

/** The CPU is first tried once the GPU has been behind for this long. After each loss it waits eight times as long. */
const FIRST_PATIENCE_MS = 2500
/** A software renderer competes for the same cores, so the CPU runs many short heats and is judged by its best. */
const [HEATS, HEAT_MS, MAX_RACE_MS] = [60, 3, 1500]
/** The GPU's rate is an average, and includes the pictures and counts on which the CPU would spend a quarter of its time. */
const CLEAR_WIN = 1.6
/** Reading a larger board back would itself be a visible break. */
const MAX_RACED_CELLS = 2 ** 28

/**
 * When the GPU cannot hold the chosen speed, runs a copy of the board on the CPU for a moment, to see whether that is
 * faster, as it is where the GPU is a software renderer.
 */
export class Race {
  private behind = { ms: 0, timedMs: 0, generations: 0 }
  private patienceMs = FIRST_PATIENCE_MS
  private isRacing = false
  private isDisposed = false
  private winner: Engine | null = null

  constructor(
    private readonly read: () => Promise<Snapshot>,
    private readonly createCpu: () => Promise<Engine>,
  ) {}

  /** A CPU engine that has won, if there is one. It is then the caller's. */
  takeWinner(): Engine | null {
    const { winner } = this
    this.winner = null
    return winner
  }

  reset(): void {
    this.behind = { ms: 0, timedMs: 0, generations: 0 }
  }

  /** Notes what the GPU did in a time for which it was behind. */
  record(generations: bigint, elapsedMs: number, cells = 0): void {
    if (this.isRacing || this.winner || cells > MAX_RACED_CELLS) return
    const { behind } = this
    behind.ms += elapsedMs
    // The first frames are slow, while batches grow and kernels compile.
    if (behind.ms > this.patienceMs / 2) {
      behind.generations += Number(generations)
      behind.timedMs += elapsedMs
    }
    if (behind.ms < this.patienceMs) return
    this.reset()
    this.isRacing = true
    // A race that fails, as for lack of memory, is only a race lost.
    void this.race(behind.generations / behind.timedMs)
      .catch(() => null)
      .then((winner) => {
        this.isRacing = false
        if (this.isDisposed) return winner?.dispose()
        this.winner = winner
        if (!winner) this.patienceMs *= 8
      })
  }

  dispose(): void {
    this.isDisposed = true
    this.winner?.dispose()
  }

  /** The GPU plays on meanwhile. Resolves to the CPU engine if that beats this many generations a millisecond. */
  private async race(gpuRate: number): Promise<Engine | null> {
    const snapshot = await this.read()
    const cpu = await this.createCpu()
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
