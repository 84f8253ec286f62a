import type { Edit, Engine, EngineKind, Snapshot, Start, Stats } from '../../core/engine.ts'
import type { Rect } from '../../core/rect.ts'
import type { Sample } from '../../core/sample.ts'

/** What an engine is given when its caller, pacing the GPU, gave no budget, and the run has just left the GPU. */
const STAND_IN_BUDGET_MS = 10

/** An engine whose run can move from one real engine to another. Subclasses decide when. */
export abstract class MovingEngine implements Engine {
  protected current: Engine
  protected disposed = false
  /** An engine that has been replaced lives until it has answered these. */
  private readonly queries = new Set<Promise<unknown>>()

  constructor(first: Engine) {
    this.current = first
  }

  get kind(): EngineKind {
    return this.current.kind
  }

  get spanCells(): number | undefined {
    return this.current.spanCells
  }

  abstract load(start: Start): Promise<void>
  abstract write(edit: Edit): Promise<void>
  abstract advance(generations: bigint, budgetMs: number): Promise<bigint>

  read(rect?: Rect): Promise<Snapshot> {
    return this.track(this.current.read(rect))
  }

  stats(): Promise<Stats> {
    return this.track(this.current.stats())
  }

  sample(rect: Rect, level: number, inPassing?: boolean): Promise<Sample> {
    return this.track(this.current.sample(rect, level, inPassing))
  }

  dispose(): void {
    this.disposed = true
    this.current.dispose()
  }

  protected advanceCurrent(generations: bigint, budgetMs: number): Promise<bigint> {
    return this.current.advance(
      generations,
      budgetMs === Infinity && this.kind !== 'gpu' ? STAND_IN_BUDGET_MS : budgetMs,
    )
  }

  /** The old engine goes on answering queries until the new one holds every cell. */
  protected async moveTo(next: Engine, start: Start): Promise<void> {
    try {
      await next.load(start)
    } catch (error) {
      next.dispose()
      throw error
    }
    if (this.disposed) return next.dispose()
    const old = this.current
    this.current = next
    void Promise.allSettled(this.queries).then(() => old.dispose())
  }

  private track<T>(query: Promise<T>): Promise<T> {
    this.queries.add(query)
    return query.finally(() => this.queries.delete(query))
  }
}
