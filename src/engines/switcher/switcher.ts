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
import { isBitwise, type World } from '../../core/rule.ts'
import type { Sample } from '../../core/sample.ts'
import type { Sparks } from '../../core/sparks.ts'
import { type BoardKind, looksLikeSoup, PlanePolicy } from './plane-policy.ts'
import { Race } from './race.ts'

/** The budget for a run that has just left the GPU, whose caller was pacing it and so gave none. */
const STAND_IN_BUDGET_MS = 10

type CreateEngine = (kind: EngineKind) => Promise<Engine>

/** The best engine for a world, which may change as the run goes on. */
export async function createSwitcher(
  world: World,
  create: CreateEngine,
  boardKind: BoardKind,
  hashLifeFits: boolean,
): Promise<Engine> {
  const board = await create(boardKind)
  return hashLifeFits || boardKind === 'gpu'
    ? new Switcher(board, create, boardKind, hashLifeFits ? world : null)
    : board
}

/**
 * Moves a run between engines. A `Race` says when the CPU should take over from the GPU, and on the unbounded plane a
 * `PlanePolicy` says when HashLife should take over from a board, or give way to one.
 */
class Switcher implements Engine {
  private policy: PlanePolicy | null = null
  private readonly race: Race
  private generation = 0n
  private isDisposed = false
  /** An engine that has been replaced lives until it has answered these. */
  private readonly queries = new Set<Promise<unknown>>()

  constructor(
    private current: Engine,
    private readonly create: CreateEngine,
    private readonly boardKind: BoardKind,
    private readonly plane: World | null,
  ) {
    this.race = new Race(
      () => this.read(),
      () => create('cpu'),
    )
  }

  get kind(): EngineKind {
    return this.current.kind
  }

  get spanCells(): number | undefined {
    return this.current.spanCells
  }

  /** A new soup starts on the first choice of board again. Going back within a run stays on the board that it has. */
  async load(start: Start): Promise<void> {
    const board = isSoup(start) || this.kind === 'hashlife' ? this.boardKind : this.kind
    const loadOn = (kind: EngineKind): Promise<void> =>
      kind === this.kind ? this.current.load(start) : this.moveTo(this.create(kind), start)
    const [best, other] =
      isSoup(start) || !this.plane || looksLikeSoup(measure(start.cells))
        ? [board, 'hashlife' as const]
        : ['hashlife' as const, board]
    await this.orElse(
      () => loadOn(best),
      () => loadOn(other),
    )
    this.generation = isSoup(start) ? 0n : start.generation
    this.policy = this.plane && new PlanePolicy(isBitwise(this.plane.rule))
    this.race.reset()
  }

  async write(edit: Edit): Promise<void> {
    await this.onEither(() => this.current.write(edit))
    this.policy?.beginTurn()
  }

  async advance(generations: bigint, budgetMs: number, sparks?: Sparks): Promise<bigint> {
    if (generations <= 0n) return this.generation
    await this.review()
    await this.onEither(async () => {
      const [from, startMs] = [this.generation, performance.now()]
      const budget = budgetMs === Infinity && this.kind !== 'gpu' ? STAND_IN_BUDGET_MS : budgetMs
      this.generation = await this.current.advance(generations, budget, sparks)
      // HashLife keeps to its budget. Any more is the wait for a worker's reply on a busy page.
      const elapsedMs = Math.min(
        performance.now() - startMs,
        this.kind === 'hashlife' ? budget + 1 : Infinity,
      )
      this.policy?.record(generations, this.generation - from, elapsedMs)
    })
    return this.generation
  }

  /** The GPU takes all that it is given while playing, so only the caller knows that it is behind. */
  fellBehind(generations: bigint, elapsedMs: number): void {
    if (this.kind !== 'gpu') return
    this.policy?.record(1n, 0n, elapsedMs)
    this.race.record(generations, elapsedMs, this.spanCells)
  }

  read(rect?: Rect): Promise<Snapshot> {
    return this.track(this.current.read(rect))
  }

  stats(): Promise<Stats> {
    return this.track(this.current.stats())
  }

  sample(rect: Rect, level: number, isApproximate?: boolean): Promise<Sample> {
    return this.track(this.current.sample(rect, level, isApproximate))
  }

  dispose(): void {
    this.isDisposed = true
    this.current.dispose()
    this.race.dispose()
  }

  /** Moves the run if the race or the policy says so, and the other engine has room. */
  private async review(): Promise<void> {
    const { policy, kind } = this
    const winner = kind === 'gpu' && this.race.takeWinner()
    if (winner) return this.moveTo(winner, await this.current.read())
    const stats = (): Promise<Stats> => this.current.stats()
    if (
      !policy ||
      !(await (kind === 'hashlife' ? policy.shouldLeaveHashLife(stats) : policy.shouldLeaveBoard(stats)))
    )
      return
    await this.orElse(
      () => this.moveAcross(),
      async () => policy.postpone(),
    )
  }

  /** Makes a change on the current engine or, if that has no room, on the other. */
  private onEither(change: () => Promise<void>): Promise<void> {
    return this.orElse(change, () => this.moveAcross().then(change))
  }

  /** On the plane, falls back on `second` if `first` has no room. If neither has, the first error is the one reported. */
  private async orElse(first: () => Promise<void>, second: () => Promise<void>): Promise<void> {
    try {
      await first()
    } catch (error) {
      if (!(error instanceof CapacityError && this.plane)) throw error
      await second().catch((later: unknown) => Promise.reject(later instanceof CapacityError ? error : later))
    }
  }

  /** From a board to HashLife, or back. */
  private async moveAcross(): Promise<void> {
    const snapshot = await this.current.read()
    await this.moveTo(this.create(this.kind === 'hashlife' ? this.boardKind : 'hashlife'), snapshot)
    this.policy?.beginTurn()
  }

  /** The old engine goes on answering queries until the new one holds every cell. */
  private async moveTo(coming: Engine | Promise<Engine>, start: Start): Promise<void> {
    const [old, next] = [this.current, await coming]
    try {
      await next.load(start)
      if (!this.isDisposed) this.current = next
    } finally {
      if (this.current === next) void Promise.allSettled(this.queries).then(() => old.dispose())
      else next.dispose()
    }
  }

  private track<T>(query: Promise<T>): Promise<T> {
    this.queries.add(query)
    return query.finally(() => this.queries.delete(query))
  }
}
