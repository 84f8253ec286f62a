import { batch, computed, signal, type Signal } from '@preact/signals-core'
import type { Settling } from '../analysis/settling/settling.ts'
import type { EngineKind, Progress, Stats } from '../core/engine.ts'
import { CapacityError, InputError } from '../core/errors.ts'
import { formatCount } from '../core/numbers.ts'
import type { Pattern } from '../core/pattern.ts'
import { maxBig, type Rect } from '../core/rect.ts'
import type { World } from '../core/rule.ts'
import { DEFAULT_SOUP, DEFAULT_SPEED, type SoupSettings } from '../core/settings.ts'
import { type LookName, type Style, styleOf } from '../core/style.ts'
import { apply, checked, type DocumentCommand, inWorld, isDocumentCommand } from '../document/commands.ts'
import {
  type Description,
  type Document,
  patternIn,
  type Presentation,
  presentationOf,
  soupDocument,
} from '../document/document.ts'
import { newId } from '../document/id.ts'
import { isDrawing, isSameTimeline, type Timeline } from '../document/timeline.ts'
import { ENGINES } from '../engines/catalogue.ts'
import { type Display, type Host, NO_DISPLAY } from './host.ts'
import { Jobs } from './jobs.ts'
import { Playback } from './playback.ts'
import {
  type Preferences,
  preferencesAfter,
  settingsOf,
  soupAfter,
  type SoupCommand,
  type WorldCommand,
} from './preferences.ts'
import { Run } from './run.ts'
import { Runner } from './runner.ts'
import { Runs } from './runs.ts'
import { type Direction, NO_UNDO, popped, pushed, type UndoStack } from './undo-stack.ts'

/** A seek of no more generations than this is finished even when interrupted, so that no key press is lost. */
const MAX_SHORT_SEEK = 64n
const KEPT_SOUPS = 5

export type EngineChoice = EngineKind | 'auto'

export type Command =
  | DocumentCommand
  | SoupCommand
  /** A temporary document, such as the lesson's, is never saved. The user's own waits for `resume`. */
  | {
      readonly type: 'open'
      readonly document: Document
      readonly engine?: EngineChoice
      readonly isTemporary?: boolean
    }
  | { readonly type: 'resume' }
  | WorldCommand
  | { readonly type: 'engine'; readonly engine: EngineChoice }
  | { readonly type: Direction }

/** A command, one that is still being read, or one that depends on the board as it is when its turn comes. */
export type CommandRequest =
  | Command
  | Promise<Command>
  | ((run: Run) => Command | null | Promise<Command | null>)

/** A request that has not been finished. Once its turn has come, it has a `target`. */
interface Pending {
  readonly id: string
  readonly request: CommandRequest
  readonly target?: Document
}

/**
 * Owns a document and the run that shows it. Commands take effect in the order they were given, and one that fails
 * changes nothing. Every getter reads signals, so an effect that uses one runs again when it changes.
 */
export class Session {
  readonly jobs: Jobs
  readonly runs: Runs
  readonly runner: Runner
  readonly playback: Playback
  readonly preferences: Signal<Preferences>
  /** A speed that lies over the document's own for as long as it `holds`. */
  readonly speedOverride = signal<{ readonly speed: number; readonly holds: () => boolean } | null>(null)
  /** A look that lies over the document's own. */
  readonly lookOverride = signal<LookName | null>(null)
  readonly undoStack = signal(NO_UNDO)
  /** The last few soups that were run, newest first, to compare this run with. */
  readonly earlierSoups = signal<readonly Document[]>([])
  /** The document. Its generation and presentation change far more often, so they have signals of their own. */
  private readonly content: Signal<Document>
  private readonly presentation = signal<Presentation>({})
  /** The user's own document, while a temporary one is open. */
  private readonly parked = signal<{ document: Document; undoStack: UndoStack; running: boolean } | null>(
    null,
  )
  private readonly pending = signal<readonly Pending[]>([])
  private readonly display: Display
  private interruption = new AbortController()

  private readonly whole = computed((): Document => ({
    ...this.content.value,
    ...this.presentation.value,
    generation: this.generation,
  }))
  private readonly planned = computed(() => this.plan())
  private readonly styleText = computed(() => {
    const style = styleOf(this.presentation.value)
    return JSON.stringify({ ...style, look: this.lookOverride.value ?? style.look })
  })
  private readonly currentStyle = computed((): Style => JSON.parse(this.styleText.value))
  private readonly currentSettings = computed(() => settingsOf(this.content.value, this.preferences.value))
  private readonly currentSpeed = computed(() => {
    const override = this.speedOverride.value
    return override?.holds() ? override.speed : (this.presentation.value.speed ?? DEFAULT_SPEED)
  })

  /** It has no board until the first command. `settings` are what a first soup is made from. */
  constructor(
    private readonly host: Host,
    settings = DEFAULT_SOUP,
  ) {
    this.display = host.display ?? NO_DISPLAY
    this.content = signal(soupDocument(settings))
    this.preferences = signal({ lastSoup: settings, density: settings.density, speed: DEFAULT_SPEED })
    this.jobs = new Jobs(host.lifetime)
    this.runs = new Runs(host)
    this.runner = new Runner(this.runs, this.jobs, this.display, host)
    this.playback = new Playback(this.runner, this.display, this.currentSpeed, () => this.timeline.notes)
    host.lifetime.addEventListener('abort', () => (this.playback.running.value = false))
  }

  get document(): Document {
    return this.whole.value
  }

  /** The same without following the generation or the view, which it may have out of date. */
  get timeline(): Timeline &
    Description &
    Pick<Document, 'id' | 'descriptionId' | 'savedAs' | 'isModified' | 'warnings'> {
    return this.content.value
  }

  /** The user's own document, as the commands given so far will leave it, as far as can be told. */
  get destination(): Document {
    return this.parked.value?.document ?? this.planned.value
  }

  get isTemporary(): boolean {
    return this.parked.value !== null
  }

  get world(): World {
    return this.timeline.origin.world
  }

  get generation(): bigint {
    return this.runner.generation.value
  }

  get counted(): Stats {
    return this.runner.counted.value
  }

  get settings(): SoupSettings {
    return this.currentSettings.value
  }

  get style(): Style {
    return this.currentStyle.value
  }

  get speed(): number {
    return this.currentSpeed.value
  }

  get running(): boolean {
    return this.playback.running.value
  }

  get isBusy(): boolean {
    return this.pending.value.length > 0
  }

  /** How the board has settled, if it is known to have by now. */
  get settling(): Settling | undefined {
    const settling = this.runs.statistics.settlingOf(this.timeline)
    return settling && settling.generation <= this.generation ? settling : undefined
  }

  /** The furthest generation that this timeline has been run to. */
  get furthest(): bigint {
    return maxBig(this.generation, this.runs.statistics.furthestOn(this.timeline))
  }

  /** Resolves when the command has been carried out, and any display has its count. `progress` follows or stops its seek. */
  async dispatch(request: CommandRequest, progress: Progress = {}): Promise<void> {
    const [id, stop] = [newId(), this.interruption.signal]
    let target: Document | null | undefined
    if (request instanceof Promise) request.catch(() => {})
    this.pending.value = [...this.pending.peek(), { id, request }]
    const finish = (): void =>
      void (this.pending.value = this.pending.peek().filter((each) => each.id !== id))
    await this.runner
      .inTurn(async () => {
        const command =
          target === undefined
            ? await (typeof request === 'function' ? request(this.runner.run) : request)
            : null
        if (command) target = await this.begin(command, id)
        if (target) await this.finish(target, stop, progress, command?.type === 'edit')
      })
      .finally(finish)
  }

  /** Runs something that needs the board held still, after the commands given before it. */
  query<T>(ask: (run: Run) => Promise<T>): Promise<T> {
    return this.runner.inTurn(() => ask(this.runner.run))
  }

  /** The cells in a rectangle, or the whole board, and the document that they are from. */
  read(rect?: Rect): Promise<{ pattern: Pattern; document: Document }> {
    return this.query(async (run) => {
      const { document } = this
      const described = rect ? { ...document, notes: undefined } : document
      return { document, pattern: patternIn(described, await run.engine.read(rect)) }
    })
  }

  /** Cancels any long seek, so that what the user asks for next need not wait for it. */
  interrupt(): void {
    this.interruption.abort()
    this.interruption = new AbortController()
  }

  /** Changes how the board is shown, at once. A field that is given as undefined goes back to its default. */
  present(change: Presentation): void {
    this.presentation.value = { ...this.presentation.peek(), ...change }
  }

  /** The user's own choice, which later soups keep. */
  setSpeed(speed: number): void {
    batch(() => {
      this.speedOverride.value = null
      this.present({ speed })
      if (!this.parked.peek()) this.preferences.value = { ...this.preferences.peek(), speed }
    })
  }

  setRunning(running: boolean): void {
    if (!this.host.lifetime.aborted) this.playback.setRunning(running)
  }

  private plan(): Document {
    let doc = this.document
    for (const { id, request, target } of this.pending.value) {
      if (target) doc = { ...target, ...this.presentation.value }
      else if ('type' in request && isDocumentCommand(request)) {
        try {
          doc = apply(doc, request, id)
        } catch {
          // It will change nothing.
        }
      } else break
    }
    return doc
  }

  /** Checks a command, puts its document in place, and gives that. The run may still be short of its generation. */
  private async begin(command: Command, id: string): Promise<Document | null> {
    const [left, { run }, parked] = [this.document, this.runner, this.parked.value]
    const wanted = await this.documentAfter(left, command, id)
    if (!wanted) return null
    const target = this.runs.takeFindings(wanted)
    const engine = 'engine' in command ? command.engine : undefined
    const choice = engine === 'auto' ? undefined : (engine ?? this.runs.choice.value)
    const refusal = command.type === 'engine' && choice && ENGINES[choice].refuses(left.origin.world)
    if (refusal) throw new InputError(refusal)
    if (target.twin && target.twin !== left.twin)
      this.checkTwinSize(target, target.origin === left.origin ? run.boardCells : 0)
    const isNewBoard = target.origin !== left.origin
    // A board that may be come back to is saved first, since its engine is about to be used for another.
    if (command.type === 'engine') await run.checkpoint()
    else if (isNewBoard && (command.type !== 'soup' || isDrawing(left))) void run?.checkpoint()
    await this.runner.load(target, choice, () => {
      this.runs.choice.value = choice
      this.content.value = target
      this.pending.value = this.pending.peek().map((each) => (each.id === id ? { ...each, target } : each))
      if (run) this.record(command, left, target)
      if (!isNewBoard) return
      const keepsStyle = command.type === 'undo' || command.type === 'redo' || !target.palette
      this.presentation.value = {
        ...presentationOf(target),
        ...(keepsStyle && styleOf(this.presentation.value)),
        speed: target.speed ?? this.presentation.value.speed,
        // The camera may have moved while a board that keeps the view was being made.
        view: target.view === left.view ? this.presentation.value.view : target.view,
      }
      if (this.isTemporary) return
      if (command.type === 'resume') this.setRunning(parked!.running)
      this.preferences.value = preferencesAfter(
        this.preferences.value,
        left,
        target,
        command.type === 'soup' || command.type === 'world' ? command : undefined,
      )
      if (run && left.origin.soup && left.generation > 0n)
        this.earlierSoups.value = [
          left,
          ...this.earlierSoups.value.filter(({ origin }) => origin !== left.origin),
        ].slice(0, KEPT_SOUPS)
    })
    return target
  }

  private async finish(
    { generation }: Document,
    stop: AbortSignal,
    progress: Progress,
    isEdit: boolean,
  ): Promise<void> {
    const { runner } = this
    // A stroke's edits follow each other closely, and each must be seen.
    if (isEdit) await this.display.flush().catch(runner.report)
    try {
      await runner.seek(
        generation,
        progress,
        generation - runner.run.generation > MAX_SHORT_SEEK ? stop : undefined,
      )
    } finally {
      if (!isEdit) this.playback.resetClock()
      // With nothing to show it, a count can wait until it is asked for.
      if (this.host.display) await runner.countIfStale()
    }
  }

  private async documentAfter(doc: Document, command: Command, id: string): Promise<Document | undefined> {
    const preferences = this.preferences.value
    if (isDocumentCommand(command)) return apply(doc, command, id)
    switch (command.type) {
      case 'open':
        return checked(command.document)
      case 'resume':
        return this.parked.value?.document
      case 'soup':
        return soupAfter(doc, command, preferences)
      case 'world':
        return isDrawing(doc)
          ? inWorld(
              doc,
              await this.runner.run.engine.read(),
              this.settings,
              command.options,
              command.dropsStates,
            )
          : soupAfter(doc, { type: 'soup', options: command.options }, preferences)
      case 'engine':
        return doc
      default: {
        const other = this.undoStack.value[command.type].at(-1)
        // Undoing a change to the notes leaves the run where it is.
        return other && isSameTimeline(other, doc) ? { ...other, generation: doc.generation } : other
      }
    }
  }

  /** Keeps the undo stack, and the parked document, in step with a command. */
  private record(command: Command, left: Document, target: Document): void {
    const [stack, parked] = [this.undoStack.value, this.parked.value]
    const isNewBoard = target.origin !== left.origin
    if (command.type === 'undo' || command.type === 'redo')
      this.undoStack.value = popped(stack, command.type, left)
    else if (command.type === 'open' && command.isTemporary) {
      this.parked.value = parked ?? { document: left, undoStack: stack, running: this.running }
      this.undoStack.value = NO_UNDO
    } else if (parked && isNewBoard) {
      this.parked.value = null
      this.undoStack.value =
        command.type === 'resume' ? parked.undoStack : pushed(parked.undoStack, parked.document)
    } else if (
      (command.type === 'describe' || !isSameTimeline(target, left)) &&
      !('continues' in command && command.continues)
    )
      this.undoStack.value = pushed(stack, left)
  }

  private checkTwinSize(
    {
      origin: {
        world: { grid },
      },
    }: Document,
    spreadCells: number,
  ): void {
    const { maxTwinSide = Infinity } = this.host
    if ((grid ? grid.width * grid.height : spreadCells) > maxTwinSide ** 2)
      throw new CapacityError(
        `This board is too large for a twin: the limit is ${formatCount(maxTwinSide)}×${formatCount(maxTwinSide)} cells.`,
      )
  }
}
