import type { Cells } from '../../core/cells.ts'
import {
  type Edit,
  type Engine,
  type Snapshot,
  type Start,
  type Stats,
  type TwinEdit,
} from '../../core/engine.ts'
import type { Rect } from '../../core/rect.ts'
import type { World } from '../../core/rule.ts'
import type { Sample } from '../../core/sample.ts'
import type { Pair } from './pair.ts'

/** A board with its twin's cells, if it has a twin. */
export interface TwinSnapshot extends Snapshot {
  readonly twin?: Cells
}

/** An engine that can also run a twin of its board. Counts and samples then say how the two differ. */
export class TwinEngine implements Engine {
  private readonly world: World
  private readonly own: Engine
  private readonly create: () => Promise<Engine>
  private pair: Pair | null = null
  private disposed = false

  /** `create` makes another engine like `own`. */
  constructor(world: World, own: Engine, create: () => Promise<Engine>) {
    this.world = world
    this.own = own
    this.create = create
  }

  get kind(): Engine['kind'] {
    return this.own.kind
  }

  get spanCells(): number | undefined {
    return this.own.spanCells
  }

  async load(start: Start | TwinSnapshot): Promise<void> {
    if ('twin' in start && start.twin) return this.withPair((pair) => pair.load(start, start.twin!))
    await this.own.load(start)
    this.endTwin()
  }

  async write(edit: Edit | TwinEdit): Promise<void> {
    if (edit.kind !== 'twin') return (this.pair ?? this.own).write(edit)
    const { cell } = edit
    return cell ? this.withPair((pair) => pair.branch(this.world, cell)) : this.endTwin()
  }

  advance(generations: bigint, budgetMs: number): Promise<bigint> {
    return (this.pair ?? this.own).advance(generations, budgetMs)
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

  sample(rect: Rect, level: number, inPassing?: boolean): Promise<Sample> {
    return (this.pair ?? this.own).sample(rect, level, inPassing)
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

  private endTwin(): void {
    this.pair?.end()
    this.pair = null
  }
}
