import { measure } from '../../core/cells.ts'
import { type Edit, type Engine, type EngineKind, isSoup, type Start, type Stats } from '../../core/engine.ts'
import { CapacityError } from '../../core/errors.ts'
import { type BoardKind, EnginePolicy, looksLikeSoup } from './engine-policy.ts'
import { MovingEngine } from './moving-engine.ts'

type CreateEngine = (kind: EngineKind) => Promise<Engine>

/** The best engine for a world. On the unbounded plane, a run moves between a board and HashLife as it develops. */
export async function createAutoEngine(
  create: CreateEngine,
  boardKind: BoardKind,
  hashLifeFits: boolean,
  isBitwise = true,
): Promise<Engine> {
  const board = await create(boardKind)
  return hashLifeFits ? new AutoEngine(board, create, boardKind, isBitwise) : board
}

class AutoEngine extends MovingEngine {
  private readonly create: CreateEngine
  private readonly boardKind: BoardKind
  private readonly isBitwise: boolean
  private policy: EnginePolicy
  private generation = 0n

  constructor(board: Engine, create: CreateEngine, boardKind: BoardKind, isBitwise: boolean) {
    super(board)
    this.isBitwise = isBitwise
    this.create = create
    this.boardKind = boardKind
    this.policy = new EnginePolicy(isBitwise)
  }

  async load(start: Start): Promise<void> {
    const best = isSoup(start) || looksLikeSoup(measure(start.cells)) ? this.boardKind : 'hashlife'
    const loadOn = (kind: EngineKind): Promise<void> =>
      (kind === 'hashlife') === (this.kind === 'hashlife')
        ? this.current.load(start)
        : this.replace(kind, start)
    await orElse(
      () => loadOn(best),
      () => loadOn(this.otherThan(best)),
    )
    this.generation = isSoup(start) ? 0n : start.generation
    this.policy = new EnginePolicy(this.isBitwise)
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
      this.generation = await this.advanceCurrent(generations, budgetMs)
      // HashLife keeps to its budget. Any more is the wait for a worker's reply on a busy page.
      const elapsedMs = Math.min(
        performance.now() - started,
        this.kind === 'hashlife' ? budgetMs + 1 : Infinity,
      )
      this.policy.record(generations, this.generation - from, elapsedMs)
    })
    return this.generation
  }

  fellBehind(generations: bigint, elapsedMs: number): void {
    // The GPU takes all that it is given while playing, so only the caller knows that it is behind.
    if (this.kind === 'gpu') this.policy.record(1n, 0n, elapsedMs)
    this.current.fellBehind?.(generations, elapsedMs)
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

  private async replace(kind: EngineKind, start: Start): Promise<void> {
    await this.moveTo(await this.create(kind), start)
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
