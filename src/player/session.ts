import { type EngineKind, isSoup, type Snapshot, type Start } from '../core/engine.ts'
import { gridRect } from '../core/grid.ts'
import { Signal } from '../core/signal.ts'
import { fillsGrid } from '../core/soup.ts'
import { ContextLostError } from '../engines/gpu/errors.ts'
import { Stage } from '../view/stage.ts'
import { type Backend, createBackend, createEngine } from './backend.ts'
import { Checkpoints } from './history/checkpoints.ts'
import { Jobs } from './jobs.ts'
import { Run } from './run.ts'
import { type Origin, type Timeline, worldName } from './history/timeline.ts'
import { Tasks } from './workers/tasks.ts'

/** After a reset, a browser may need a moment before it gives out a new context. */
const RECOVERY_WAITS_MS = [0, 500, 1500]
/** A task that loses the context this many times is itself the cause. */
const MAX_LOSSES = 2
/** A new board of more cells than this takes long enough for the user to be able to cancel it. */
const MAX_QUICK_CELLS = 2 ** 26
const MAX_INLINE_SOUP_CELLS = 2 ** 23
/** Going back no more generations than this keeps the picture's trails, and what it knows to be settled. */
const MAX_SMOOTH_REWIND = 8n
export const TRAVEL_JOB = 'Going to generation'

/** One run on screen: its engine, its history, and a queue that keeps changes in order and survives a lost context. */
export class Session {
  /** Anything that the page shows may have changed. */
  readonly changed = new Signal()
  /** Something to tell the user, which no caller was waiting for: a message, or an error. */
  readonly notices = new Signal<unknown>()
  readonly jobs = new Jobs()
  readonly tasks = new Tasks()
  readonly checkpoints = new Checkpoints()
  readonly stage: Stage
  backend: Backend
  /** Set by the first `begin`. */
  run!: Run
  /** The user's choice of engine, if any. */
  preference: EngineKind | undefined
  /** Tasks that are running or waiting. */
  queued = 0
  disposed = false
  private tail: Promise<unknown> = Promise.resolve()
  /** What the run's engine was made for. It is kept for as long as that stays the same. */
  private engineKey = ''

  constructor(element: HTMLElement, backend: Backend) {
    this.backend = backend
    this.stage = new Stage(element, backend.renderer)
    this.stage.failed.listen((error) => this.report(error))
    this.watchContext()
  }

  /** Runs a task when all earlier ones are done. If the context is lost, the board is rebuilt and the task starts again. */
  exclusive<T>(task: () => Promise<T>): Promise<T> {
    const attempt = async (losses: number): Promise<T> => {
      if (this.disposed) throw new DOMException('This Simmer was disposed.', 'AbortError')
      try {
        if (this.backend.device?.context.gl.isContextLost()) await this.recover()
        return await task()
      } catch (error) {
        if (!(error instanceof ContextLostError) || losses + 1 >= MAX_LOSSES) throw error
        return attempt(losses + 1)
      }
    }
    this.queued++
    const result = this.tail.then(() => attempt(0)).finally(() => this.queued--)
    this.tail = result.catch(() => {})
    return result
  }

  /** Within `exclusive`: puts a timeline on screen, at or before a generation. If that fails, the board stays as it was. */
  async begin(timeline: Timeline, generation: bigint): Promise<void> {
    const { world } = timeline.origin
    const kind = this.kindFor(timeline)
    const key = [worldName(world), kind, this.backend.device?.tuned].join()
    const old: Run | undefined = this.run
    const run = key === this.engineKey ? old : await this.createRun(timeline)
    try {
      const loading = run.rewind(timeline, generation)
      await (run !== old && run.boardCells > MAX_QUICK_CELLS ? this.awaitBoard(run, loading) : loading)
      if (this.disposed) throw new DOMException('This Simmer was disposed.', 'AbortError')
    } catch (error) {
      if (run !== old) run.engine.dispose()
      throw error
    }
    if (run !== old) old?.engine.dispose()
    this.run = run
    this.engineKey = key
    this.stage.setBoard(
      run.engine,
      world.grid && gridRect(world.grid),
      world.rule.neighbourhood === 'hexagonal',
    )
  }

  /** Within `exclusive`: goes to a generation, as a job that can be cancelled. `onSlice` is called as it goes. */
  async travel(target: bigint, onSlice?: () => void): Promise<void> {
    const { run, stage } = this
    if (target === run.generation) return
    const from = target < run.generation ? 0n : run.generation
    const change = target < run.generation - MAX_SMOOTH_REWIND ? 'replaced' : 'advanced'
    let shownMs = performance.now()
    try {
      await this.jobs.run(`${TRAVEL_JOB} ${target.toLocaleString('en-US')}`, ({ signal, onProgress }) =>
        run.seek(target, {
          signal,
          onProgress: (generation) => {
            onProgress(Number(((generation - from) * 1000n) / (target - from || 1n)) / 1000)
            onSlice?.()
            // A picture now and then shows that work goes on, for a hundredth of the time.
            if (performance.now() - shownMs < Math.min(2000, Math.max(250, 100 * stage.drawMs))) return
            shownMs = performance.now()
            stage.invalidate('advanced')
            stage.flush().catch((error: unknown) => this.report(error))
            this.changed.emit()
          },
        }),
      )
    } finally {
      stage.invalidate(change)
    }
  }

  /** Lends a second engine on a timeline, for work that must not disturb the board on screen. */
  async withSideRun<T>(timeline: Timeline, generation: bigint, use: (run: Run) => Promise<T>): Promise<T> {
    const run = await this.createRun(timeline)
    try {
      run.records = false
      await run.rewind(timeline, generation)
      return await use(run)
    } finally {
      run.engine.dispose()
    }
  }

  /** The board at a generation of a timeline. */
  boardAt(timeline: Timeline, generation: bigint, signal?: AbortSignal): Promise<Snapshot> {
    return this.withSideRun(timeline, generation, async (run) => {
      await run.seek(generation, { signal })
      return run.engine.read()
    })
  }

  /** Passes on an error from background work, unless it is a lost context, which mends itself. */
  report(error: unknown): void {
    if (!this.disposed && !(error instanceof ContextLostError)) this.notices.emit(error)
  }

  dispose(): void {
    this.disposed = true
    this.jobs.cancelAll()
    this.tasks.dispose()
    this.stage.dispose()
    this.run?.engine.dispose()
    this.backend.device?.context.dispose()
  }

  /** A preference for HashLife is set aside for the worlds that it cannot run. */
  private kindFor({ origin: { world } }: Timeline): EngineKind | undefined {
    return this.preference === 'hashlife' && (world.grid || world.rule.states > 2)
      ? undefined
      : this.preference
  }

  private async createRun(timeline: Timeline): Promise<Run> {
    const engine = await createEngine(this.backend, timeline.origin.world, this.kindFor(timeline))
    return new Run(engine, timeline, this.checkpoints, (origin) => this.startOf(origin))
  }

  /** A large soup that the GPU cannot seed is made in a worker, or it would freeze the page. */
  private async startOf({ start, world }: Origin): Promise<Start> {
    if (!isSoup(start) || fillsGrid(start, world.grid) || start.width * start.height <= MAX_INLINE_SOUP_CELLS)
      return start
    const cells = await this.jobs.run('Making the soup', ({ signal }) =>
      this.tasks.run((worker) => worker.soupCells(start), signal),
    )
    return { generation: 0n, cells }
  }

  /** Waits until the device has really filled a new board, which a count shows, or until the user gives up. */
  private awaitBoard(run: Run, loading: Promise<void>): Promise<unknown> {
    return this.jobs.run(
      'Making the board',
      ({ signal }) =>
        new Promise((resolve, reject) => {
          signal.addEventListener('abort', () => reject(signal.reason))
          loading.then(() => (signal.aborted ? null : run.stats())).then(resolve, reject)
        }),
    )
  }

  private watchContext(): void {
    this.backend.renderer.canvas.addEventListener('webglcontextlost', () => {
      this.exclusive(async () => {}).catch((error: unknown) => this.report(error))
    })
  }

  /** A lost context comes back empty, if at all. So a new one is made, and the run is replayed from a checkpoint. */
  private async recover(): Promise<void> {
    this.backend.device?.context.dispose()
    for (const waitMs of RECOVERY_WAITS_MS) {
      await new Promise((resolve) => setTimeout(resolve, waitMs))
      this.backend = await createBackend()
      if (this.backend.device) break
    }
    if (this.disposed) return this.backend.device?.context.dispose()
    if (!this.backend.device) this.notices.emit('The graphics device was lost, so Life now runs on the CPU.')
    this.stage.setRenderer(this.backend.renderer)
    this.watchContext()
    this.engineKey = ''
    if (!this.run) return
    const { timeline, generation } = this.run
    await this.begin(timeline, generation)
    await this.travel(generation)
    this.changed.emit()
  }
}
