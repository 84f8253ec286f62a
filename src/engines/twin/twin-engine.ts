import type { Cells } from '../../core/cells.ts'
import type { Edit, Engine, Snapshot, Start, Stats } from '../../core/engine.ts'
import type { Place, Rect } from '../../core/rect.ts'
import type { Sample } from '../../core/sample.ts'
import type { Sparks } from '../../core/sparks.ts'
import type { Pair } from './pair.ts'

/** A board with its twin's cells, if it has a twin. */
export interface TwinSnapshot extends Snapshot {
  readonly twinCells?: Cells
}

/** An engine that can also run a twin of its board. Counts and samples then say how the two differ. */
export class TwinEngine implements Engine {
  private pair: Pair | null = null
  private disposed = false

  /** `create` makes another engine like `own`. */
  constructor(
    private readonly own: Engine,
    private readonly create: () => Promise<Engine>,
  ) {}

  get kind(): Engine['kind'] {
    return this.own.kind
  }

  get spanCells(): number | undefined {
    return this.own.spanCells
  }

  async load(start: Start | TwinSnapshot): Promise<void> {
    if ('twinCells' in start && start.twinCells)
      return this.withPair((pair) => pair.load(start, start.twinCells!))
    await this.own.load(start)
    this.endTwin()
  }

  write(edit: Edit): Promise<void> {
    return (this.pair ?? this.own).write(edit)
  }

  /** Makes the twin a copy of the board, with one cell flipped. */
  startTwin(cell: Place): Promise<void> {
    return this.withPair((pair) => pair.branch(cell))
  }

  endTwin(): void {
    this.pair?.end()
    this.pair = null
  }

  advance(generations: bigint, budgetMs: number, sparks?: Sparks): Promise<bigint> {
    return (this.pair ?? this.own).advance(generations, budgetMs, sparks)
  }

  fellBehind(generations: bigint, elapsedMs: number): void {
    for (const engine of [this.own, this.pair?.twin]) engine?.fellBehind?.(generations, elapsedMs)
  }

  read(rect?: Rect): Promise<Snapshot> {
    return this.own.read(rect)
  }

  /** All that `load` needs to carry on from here. */
  readBoth(): Promise<TwinSnapshot> {
    return (this.pair ?? this.own).read()
  }

  stats(): Promise<Stats> {
    return (this.pair ?? this.own).stats()
  }

  sample(rect: Rect, level: number, isApproximate?: boolean): Promise<Sample> {
    return (this.pair ?? this.own).sample(rect, level, isApproximate)
  }

  dispose(): void {
    this.disposed = true
    this.own.dispose()
    this.pair?.twin.dispose()
  }

  /** A new pair is seen only once its twin is in place. */
  private async withPair(fill: (pair: Pair) => Promise<void>): Promise<void> {
    if (this.pair) return fill(this.pair)
    const pair = new (await import('./pair.ts')).Pair(this.own, await this.create())
    try {
      await fill(pair)
      if (!this.disposed) this.pair = pair
    } finally {
      if (this.pair !== pair) pair.twin.dispose()
    }
  }
}
