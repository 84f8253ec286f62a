import { type Cells, measure } from '../core/cells.ts'
import type { Edit, EngineKind, Snapshot } from '../core/engine.ts'
import { InputError } from '../core/errors.ts'
import type { Pattern } from '../core/pattern.ts'
import { centredRect, maxBig, type Rect } from '../core/rect.ts'
import { moveToWorld } from '../core/move-to-world.ts'
import { liveOnly } from '../core/reshape.ts'
import type { Scene, Viewpoint } from '../core/scene.ts'
import {
  DEFAULT_SOUP,
  soupOf,
  type SoupOptions,
  type SoupSettings,
  withOptions,
  withWorld,
} from '../core/settings.ts'
import { framing, viewpointOf } from '../view/camera.ts'
import { Monitor } from './watch/monitor.ts'
import { Navigator } from './navigator.ts'
import { Playback } from './playback/playback.ts'
import { type Session, TRAVEL_JOB } from './session.ts'
import { SettleWatch } from './watch/settle-watch.ts'
import {
  firstGeneration,
  isDrawing,
  patternTimeline,
  soupBehind,
  soupTimeline,
  type Timeline,
} from './history/timeline.ts'
import { tuneWhenQuiet } from './playback/tuner.ts'
import { type Moment, UndoStack } from './history/undo.ts'

/** Options, or a function that gives them from the settings as they are when the change gets its turn. */
export type Choice = SoupOptions | ((settings: SoupSettings) => SoupOptions)

export function optionsOf(choice: Choice, settings: SoupSettings): SoupOptions {
  return typeof choice === 'function' ? choice(settings) : choice
}

/** Everything that can be done to a run. Each change waits its turn, and changes nothing if it fails. */
export class Player {
  readonly session: Session
  readonly monitor: Monitor
  readonly playback: Playback
  readonly navigator: Navigator
  readonly settling: SettleWatch
  readonly history = new UndoStack()
  /** What the panel shows, and what the next soup is made from. */
  settings: SoupSettings = DEFAULT_SOUP
  /** The settings of the last soup, which a pattern's own rule and grid leave alone. */
  lastSoup: SoupSettings = DEFAULT_SOUP
  /** Changes that have been asked for and are not yet done. */
  private changing = 0

  constructor(session: Session) {
    this.session = session
    this.monitor = new Monitor(session)
    this.playback = new Playback(session, this.monitor)
    this.navigator = new Navigator(session, this.monitor)
    this.settling = new SettleWatch(session, this.monitor)
    session.stage.holdsBack = () => this.changing > 0
    tuneWhenQuiet(session, this.playback)
  }

  /** A new soup. While a slider is dragged, each one `continues` the last, and they are undone together. */
  soup(choice: Choice = {}, continues = false): Promise<void> {
    return this.change(() =>
      this.startSoup(withOptions(this.settings, optionsOf(choice, this.settings)), continues),
    )
  }

  /** Shows a scene. One that is still being read keeps its place in the queue. */
  open(source: Scene | Promise<Scene>): Promise<void> {
    const reading = Promise.resolve(source)
    reading.catch(() => {})
    return this.change(async () => {
      const { session } = this
      const { soup, pattern, generation, viewpoint, palette } = await reading
      const timeline = soup ? soupTimeline(soup) : patternTimeline(pattern!)
      if (soup && pattern)
        session.checkpoints.add(
          { generation, cells: pattern.cells, applied: 0, after: timeline.origin },
          timeline,
        )
      await this.replace(timeline, generation, soup ?? withWorld(this.settings, timeline.origin.world))
      await this.monitor.count()
      if (palette) session.stage.setPalette(palette)
      if (viewpoint) this.look(viewpoint)
      else if (soup) this.frameSoup(soup)
      else this.navigator.fit()
      await this.travel(generation)
    })
  }

  /** Changes the rule, size or edges. A drawing is kept. A soup starts again. */
  changeWorld(choice: Choice): Promise<void> {
    return this.change(async () => {
      const { run } = this.session
      const options = optionsOf(choice, this.settings)
      const settings = withOptions(this.settings, options)
      if (!isDrawing(run.timeline)) return this.startSoup(settings, false)
      let pattern = this.patternOf(await run.engine.read())
      if (settings.rule.states !== pattern.rule.states)
        pattern = { ...pattern, cells: liveOnly(pattern.cells) }
      const { width, height } = settings
      const isFinite = options.edges === undefined ? pattern.grid !== null : options.edges !== 'unbounded'
      pattern = moveToWorld(pattern, isFinite ? { width, height, ...options } : options)
      await this.replace(patternTimeline(pattern), pattern.generation, withWorld(settings, pattern))
      const [before, after] = [this.monitor.latest.bounds, measure(pattern.cells).bounds]
      if (after && (before?.x !== after.x || before.y !== after.y)) this.navigator.flyTo(after)
    })
  }

  setEngine(kind: EngineKind | undefined): Promise<void> {
    return this.change(async () => {
      const { session } = this
      const { timeline, generation } = session.run
      const { grid, rule } = timeline.origin.world
      if (kind === 'hashlife' && (grid || rule.states > 2))
        throw new InputError('HashLife needs unbounded edges and a two-state rule.')
      const old = session.preference
      await session.run.checkpoint()
      try {
        session.preference = kind
        await session.begin(timeline, generation)
      } catch (error) {
        session.preference = old
        throw error
      }
      await this.travel(generation)
    })
  }

  /** Goes forwards, or back as far as the start. */
  step(generations: bigint): Promise<void> {
    let target: bigint | undefined
    return this.change(() => {
      const { generation, timeline } = this.session.run
      return this.travel((target ??= maxBig(firstGeneration(timeline), generation + generations)))
    })
  }

  seek(generation: bigint): Promise<void> {
    return this.change(() => this.travel(generation))
  }

  /** Cancels any long step or seek, so that what the user asked for since need not wait for it. */
  interrupt(): void {
    this.session.jobs.cancelAll(TRAVEL_JOB)
  }

  /** Applies edits as one step to undo. The later parts of a stroke `continue` the first. */
  edit(edits: readonly Edit[], continues = false): Promise<void> {
    return this.change(() => this.applyEdits(edits, continues))
  }

  /** Takes the cells out of a rectangle, and puts back what `alter` makes of them. */
  rework(rect: Rect, alter: (cells: Cells) => Cells): Promise<void> {
    let cells: Cells
    return this.change(
      async () => void (cells = alter((await this.session.run.engine.read(rect)).cells)),
      () =>
        this.applyEdits(
          [
            { kind: 'clear', rect },
            { kind: 'paint', cells },
          ],
          false,
        ),
    )
  }

  /** Returns to the moment before the last edit or new board, or with `redo` to where undo left from. */
  revisit(direction: 'undo' | 'redo'): Promise<void> {
    let moment: Moment | undefined
    const leave = async (): Promise<void> => {
      moment = this.history[direction].at(-1)
      if (!moment) return
      const present = this.moment(moment.timeline)
      void this.session.run.checkpoint()
      await this.session.begin(moment.timeline, moment.generation)
      this.history[direction].pop()
      this.history[direction === 'undo' ? 'redo' : 'undo'].push(present)
      this.settings = moment.settings
      if (moment.viewpoint) this.look(moment.viewpoint)
    }
    return this.change(leave, async () => moment && this.travel(moment.generation))
  }

  /** The cells in a rectangle, or the whole board. */
  read(rect?: Rect): Promise<Pattern> {
    return this.session.exclusive(async () => this.patternOf(await this.session.run.engine.read(rect)))
  }

  /** Within `exclusive`: what is on screen. Cells are left out of a board above `maxCells`, or above `maxSoupCells` if a seed gives them. */
  async scene(maxCells: number, maxSoupCells = maxCells): Promise<Scene> {
    const { run, stage } = this.session
    const soup = soupBehind(run.timeline, run.generation)
    // A count narrows what has to be read to the cells' bounding box.
    if (run.queryCells > run.boardCells) await run.stats()
    const pattern =
      run.boardCells < (soup ? maxSoupCells : maxCells) ? this.patternOf(await run.engine.read()) : undefined
    return {
      generation: run.generation,
      soup,
      pattern,
      viewpoint: viewpointOf(stage.camera),
      palette: stage.palette,
    }
  }

  look(viewpoint: Viewpoint): void {
    this.navigator.jump({ ...this.session.stage.camera, ...viewpoint })
    this.navigator.zoom(1)
  }

  /**
   * Queues the steps of a change one after another, and then a count. A lost context starts the current step
   * again, so a step must be safe to repeat.
   */
  private async change(...steps: (() => Promise<void>)[]): Promise<void> {
    const { session, monitor } = this
    this.changing++
    const done = steps.reduce(
      (previous, step) => session.exclusive(() => previous.then(step)),
      Promise.resolve(),
    )
    try {
      await Promise.allSettled([done, session.exclusive(async () => session.run && monitor.count())])
      await done
    } finally {
      this.changing--
      if (session.run) session.changed.emit()
    }
  }

  private async travel(generation: bigint): Promise<void> {
    await this.session.travel(generation, () => this.monitor.poll())
    this.playback.resetClock()
  }

  private async startSoup(settings: SoupSettings, continues: boolean): Promise<void> {
    const shape = (soup?: SoupSettings): string =>
      [soup?.width, soup?.height, soup?.patch, soup?.rule.neighbourhood].join()
    const reframe = shape(this.session.run?.timeline.origin.soup) !== shape(settings)
    await this.replace(soupTimeline(settings), 0n, settings, continues)
    if (reframe) this.frameSoup(settings)
  }

  private async replace(
    timeline: Timeline,
    generation: bigint,
    settings: SoupSettings,
    continues = false,
  ): Promise<void> {
    const { session } = this
    const left = session.run && !continues ? this.moment(timeline) : null
    if (left && isDrawing(left.timeline)) void session.run.checkpoint()
    await session.begin(timeline, generation)
    if (left) this.history.push(left)
    this.settings = settings
    this.lastSoup = timeline.origin.soup ?? this.lastSoup
    this.playback.resetClock()
  }

  private async applyEdits(edits: readonly Edit[], continues: boolean): Promise<void> {
    const { run, stage } = this.session
    const before = this.moment(run.timeline)
    try {
      for (const edit of edits) await run.edit(edit)
    } finally {
      if (!continues && run.timeline !== before.timeline) this.history.push(before)
      stage.invalidate('still')
    }
    // A stroke's edits follow each other closely, and each must be seen.
    await stage.flush().catch((error: unknown) => this.session.report(error))
  }

  /** The present. The camera is part of it only when leaving for another run. */
  private moment(next: Timeline): Moment {
    const { run, stage } = this.session
    const viewpoint = next.origin === run.timeline.origin ? undefined : viewpointOf(stage.camera)
    return { timeline: run.timeline, generation: run.generation, settings: this.settings, viewpoint }
  }

  private patternOf(snapshot: Snapshot): Pattern {
    const { world, about } = this.session.run.timeline.origin
    return { ...about, ...world, ...snapshot }
  }

  /** A soup of about a screen's size fills the screen. Smaller and larger ones are shown whole. */
  private frameSoup(settings: SoupSettings): void {
    const { width, height } = soupOf(settings)
    const fills = settings.patch === 0 && Math.min(width, height) >= 512 && Math.max(width, height) <= 4096
    const room = width < settings.width || settings.edges === 'unbounded' ? 2 : 1
    const frame = fills ? centredRect(width, height) : centredRect(width * room, height * room)
    this.navigator.jump(framing(this.session.stage.camera, frame, fills ? 'fill' : 'fit'))
  }
}
