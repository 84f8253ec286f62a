import { measure } from '../../core/cells.ts'
import {
  type Edit,
  type Engine,
  type EngineKind,
  isSoup,
  type Snapshot,
  type Start,
  type Stats,
} from '../../core/engine.ts'
import { CapacityError } from '../../core/errors.ts'
import type { Rect } from '../../core/rect.ts'
import type { Sample } from '../../core/sample.ts'
import { type BoardKind, EnginePolicy, looksLikeSoup } from './engine-policy.ts'

type CreateEngine = (kind: EngineKind) => Promise<Engine>

/** The best engine for a world. On the unbounded plane, a run moves between a board and HashLife as it develops. */
export async function createAutoEngine(
  create: CreateEngine,
  boardKind: BoardKind,
  hashLifeFits: boolean,
): Promise<Engine> {
  const board = await create(boardKind)
  return hashLifeFits ? new AutoEngine(board, create, boardKind) : board
}

class AutoEngine implements Engine {
  private readonly create: CreateEngine
  private readonly boardKind: BoardKind
  private current: Engine
  private policy: EnginePolicy
  private generation = 0n
  private disposed = false
  /** An engine that has been replaced lives until it has answered these. */
  private readonly queries = new Set<Promise<unknown>>()

  constructor(board: Engine, create: CreateEngine, boardKind: BoardKind) {
    this.current = board
    this.create = create
    this.boardKind = boardKind
    this.policy = new EnginePolicy(boardKind)
  }

  get kind(): EngineKind {
    return this.current.kind
  }

  async load(start: Start): Promise<void> {
    const best = isSoup(start) || looksLikeSoup(measure(start.cells)) ? this.boardKind : 'hashlife'
    const loadOn = (kind: EngineKind): Promise<void> =>
      kind === this.kind ? this.current.load(start) : this.replace(kind, start)
    await orElse(
      () => loadOn(best),
      () => loadOn(this.otherThan(best)),
    )
    this.generation = isSoup(start) ? 0n : start.generation
    this.policy = new EnginePolicy(this.boardKind)
  }

  async write(edit: Edit): Promise<void> {
    await this.onEither(() => this.current.write(edit))
    this.policy.beginTurn()
  }

  async advance(generations: bigint, budgetMs: number): Promise<bigint> {
    if (generations <= 0n) return this.generation
    await this.review()
    await this.onEither(async () => {
      const [from, started] = [this.generation, performance.now()]
      this.generation = await this.current.advance(generations, budgetMs)
      // HashLife keeps to its budget. Any more is the wait for a worker's reply on a busy page.
      const elapsedMs = Math.min(
        performance.now() - started,
        this.kind === 'hashlife' ? budgetMs + 1 : Infinity,
      )
      this.policy.record(generations, this.generation - from, elapsedMs)
    })
    return this.generation
  }

  read(rect?: Rect): Promise<Snapshot> {
    return this.track(this.current.read(rect))
  }

  stats(): Promise<Stats> {
    return this.track(this.current.stats())
  }

  sample(rect: Rect, level: number): Promise<Sample> {
    return this.track(this.current.sample(rect, level))
  }

  dispose(): void {
    this.disposed = true
    this.current.dispose()
  }

  private otherThan(kind: EngineKind): EngineKind {
    return kind === 'hashlife' ? this.boardKind : 'hashlife'
  }

  /** Moves if the policy says so and the other engine has room. */
  private async review(): Promise<void> {
    const stats = (): Promise<Stats> => this.current.stats()
    const leave =
      this.kind === 'hashlife' ? this.policy.shouldLeaveHashLife(stats) : this.policy.shouldLeaveBoard(stats)
    if (!(await leave)) return
    try {
      await this.move()
    } catch (error) {
      if (!(error instanceof CapacityError)) throw error
      this.policy.postpone()
    }
  }

  /** Makes a change on the current engine or, if that has no room, on the other. */
  private onEither(change: () => Promise<void>): Promise<void> {
    return orElse(change, () => this.move().then(change))
  }

  private async move(): Promise<void> {
    await this.replace(this.otherThan(this.kind), await this.current.read())
    this.policy.beginTurn()
  }

  /** The old engine goes on answering queries until the new one holds every cell. */
  private async replace(kind: EngineKind, start: Start): Promise<void> {
    const next = await this.create(kind)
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

/** Falls back on `second` if `first` has no room. If neither has, the first error is the one reported. */
async function orElse(first: () => Promise<void>, second: () => Promise<void>): Promise<void> {
  try {
    await first()
  } catch (error) {
    if (!(error instanceof CapacityError)) throw error
    await second().catch((later: unknown) => {
      throw later instanceof CapacityError ? error : later
    })
  }
}
