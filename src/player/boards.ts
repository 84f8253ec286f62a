import { type Cells, measure } from '../core/cells.ts'
import type { Edit, EngineKind, TwinEdit } from '../core/engine.ts'
import { CapacityError, InputError } from '../core/errors.ts'
import { MAX_TWIN_SIDE } from '../core/limits.ts'
import { formatCount } from '../core/numbers.ts'
import { moveToWorld } from '../core/move-to-world.ts'
import { cellsUnder } from '../core/pattern.ts'
import { maxBig, type Rect } from '../core/rect.ts'
import type { Scene } from '../core/scene.ts'
import {
  type SoupChoice,
  type SoupOptions,
  type SoupSettings,
  withOptions,
  withWorld,
} from '../core/settings.ts'
import { Signal } from '../core/signal.ts'
import {
  firstGeneration,
  isDrawing,
  type Moment,
  patternTimeline,
  soupTimeline,
  type Timeline,
  withEdits,
} from '../core/timeline.ts'
import { ENGINES } from '../engines/catalogue.ts'
import { viewpointOf } from '../view/camera.ts'
import type { Change } from './changes.ts'
import { type Direction, type UndoPoint, UndoStack } from './history/undo.ts'
import type { Parts } from './parts.ts'

const KEPT_SOUPS = 4

/** Options, or a function that gives them from the settings as they are when the change gets its turn. */
export type Choice = SoupOptions | ((settings: SoupSettings) => SoupOptions)

/** The board, held still for an edit that depends on what is there. */
export interface HeldBoard {
  moment(): Moment
  read(rect: Rect): Promise<Cells>
  write(...edits: (Edit | TwinEdit)[]): Promise<void>
}

export function checkTwinSize(boardCells: number): void {
  if (boardCells <= MAX_TWIN_SIDE ** 2) return
  const side = formatCount(MAX_TWIN_SIDE)
  throw new CapacityError(`This board is too large for a twin: the limit is ${side}×${side} cells.`)
}

/** The changes that put another board on screen: new, opened, edited or brought back. One that fails changes nothing. */
export class Boards {
  /** The run on screen is about to be replaced by another. */
  readonly leaving = new Signal()
  readonly history = new UndoStack()
  /** What the panel shows, and what the next soup is made from. */
  settings: SoupSettings
  /** The settings of the last soup, which a pattern's own rule and grid leave alone. */
  lastSoup: SoupSettings
  /** The last few soups that were run, newest first, to compare this run with. */
  earlierSoups: readonly Timeline[] = []
  private readonly parts: Parts

  constructor(parts: Parts, settings: SoupSettings) {
    this.parts = parts
    this.settings = this.lastSoup = settings
  }

  soup(choice: Choice, continues: boolean): Promise<void> {
    return this.parts.changes.make(null, async () =>
      this.startSoup(withOptions(this.settings, await this.optionsOf(choice)), continues),
    )
  }

  open(source: Scene | Promise<Scene>, engine?: EngineKind | 'auto'): Promise<void> {
    const { changes, foreground, runs, stage, navigator, follower } = this.parts
    const reading = Promise.resolve(source)
    reading.catch(() => {})
    const show = async (change: Change): Promise<void> => {
      const scene = await reading
      const { news } = this.parts
      const { generation, viewpoint, palette, styling } = scene
      const timeline = runs.recall(scene)
      const settings = timeline.origin.soup ?? withWorld(this.settings, timeline.origin.world)
      const size = timeline.origin.world.grid
      if (size && timeline.edits.some(({ edit }) => edit.kind === 'twin'))
        checkTwinSize(size.width * size.height)
      await this.withEngine(engine, () => this.replace({ timeline, generation }, settings))
      change.plan = () => ({ timeline, generation: maxBig(generation, firstGeneration(timeline)) })
      await foreground.count()
      if (palette) stage.setStyle({ palette, ...styling })
      if (viewpoint) navigator.look(viewpoint)
      else if (timeline.origin.soup) navigator.frameSoup(timeline.origin.soup)
      else navigator.fit()
      follower.follow(viewpoint || timeline.origin.soup ? 'off' : 'pattern')
      for (const text of scene.pattern?.warnings ?? []) news.warned.emit({ text, origin: timeline.origin })
    }
    return changes.make(null, show, (change) =>
      changes.travel(change, change.plan!(foreground.run).generation),
    )
  }

  changeWorld(choice: Choice): Promise<void> {
    const { changes, foreground, navigator } = this.parts
    return changes.make(null, async () => {
      const { run } = foreground
      const options = await this.optionsOf(choice)
      const settings = withOptions(this.settings, options)
      if (!isDrawing(run.timeline)) return this.startSoup(settings, false)
      let pattern = await run.read()
      pattern = { ...pattern, cells: cellsUnder(settings.rule, pattern) }
      const { width, height } = settings
      const isFinite = options.edges === undefined ? pattern.grid !== null : options.edges !== 'unbounded'
      pattern = moveToWorld(pattern, isFinite ? { width, height, ...options } : options)
      const [before, after] = [run.latest.bounds, measure(pattern.cells).bounds]
      const moment = { timeline: patternTimeline(pattern), generation: pattern.generation }
      await this.replace(moment, withWorld(settings, pattern))
      if (after && (before?.x !== after.x || before.y !== after.y)) navigator.flyTo(after)
    })
  }

  setEngine(engine: EngineKind | 'auto'): Promise<void> {
    const { changes, foreground } = this.parts
    return changes.make(
      (moment) => moment,
      async (change) => {
        const moment = change.plan!(foreground.run)
        const refusal = engine !== 'auto' && ENGINES[engine].refuses(moment.timeline.origin.world)
        if (refusal) throw new InputError(refusal)
        await foreground.run.checkpoint()
        await this.withEngine(engine, () => foreground.begin(moment))
        await changes.travel(change, moment.generation)
      },
    )
  }

  edit(edits: readonly (Edit | TwinEdit)[], continues: boolean): Promise<void> {
    return this.parts.changes.make(
      (moment) => withEdits(moment, edits),
      this.editing((board) => board.write(...edits), continues),
    )
  }

  editWith(work: (board: HeldBoard) => Promise<void>): Promise<void> {
    return this.parts.changes.make(null, this.editing(work, false))
  }

  retrace(direction: Direction): Promise<void> {
    const { changes, foreground, navigator, playback } = this.parts
    let point: UndoPoint | undefined
    const leave = async (change: Change): Promise<void> => {
      const next = (point = this.history.next(direction))
      if (!next) return
      const present = this.leaveFor(next.timeline)
      void foreground.run.checkpoint()
      await foreground.begin(next)
      change.plan = () => next
      this.history.move(direction, present)
      this.settings = next.settings
      if (!next.watching) return
      navigator.look(next.watching.viewpoint)
      playback.setSpeeds(next.watching.speeds)
    }
    return changes.make(null, leave, async (change) => point && changes.travel(change, point.generation))
  }

  private optionsOf(choice: Choice): Promise<SoupChoice> {
    return this.parts.files.withNamedRule(typeof choice === 'function' ? choice(this.settings) : choice)
  }

  /** The choice of engine stands only if a run could be made with it. */
  private async withEngine(
    engine: EngineKind | 'auto' | undefined,
    begin: () => Promise<void>,
  ): Promise<void> {
    const { runs } = this.parts
    const old = runs.choice
    if (engine) runs.choice = engine === 'auto' ? undefined : engine
    try {
      await begin()
    } catch (error) {
      runs.choice = old
      throw error
    }
  }

  private async startSoup(settings: SoupSettings, continues: boolean): Promise<void> {
    const { foreground, navigator, playback, follower } = this.parts
    const shape = (soup?: SoupSettings): string =>
      [soup?.width, soup?.height, soup?.patch, soup?.rule.neighbourhood].join()
    const reframes = shape(foreground.moment?.timeline.origin.soup) !== shape(settings)
    await this.replace({ timeline: soupTimeline(settings), generation: 0n }, settings, continues)
    playback.returnSpeed()
    if (follower.following !== 'activity') follower.follow('off')
    if (reframes) navigator.frameSoup(settings)
  }

  private async replace(moment: Moment, settings: SoupSettings, continues = false): Promise<void> {
    const { foreground, playback, runs } = this.parts
    const left = foreground.run && this.leaveFor(moment.timeline)
    if (left && isDrawing(left.timeline)) void foreground.run.checkpoint()
    await foreground.begin(moment)
    if (left && !continues) this.history.push(left)
    if (left?.timeline.origin.soup && runs.log.furthestOn(left.timeline) > 0n)
      this.earlierSoups = [left.timeline, ...this.earlierSoups].slice(0, KEPT_SOUPS)
    this.settings = settings
    this.lastSoup = moment.timeline.origin.soup ?? this.lastSoup
    playback.resetClock()
  }

  /** A step of a change in which `work` edits the board, as one step to undo. */
  private editing(work: (board: HeldBoard) => Promise<void>, continues: boolean): () => Promise<void> {
    const { foreground, stage, news } = this.parts
    const board: HeldBoard = {
      moment: () => foreground.run.moment,
      read: async (rect) => (await foreground.run.read(rect)).cells,
      async write(...edits) {
        for (const edit of edits) await foreground.run.edit(edit)
      },
    }
    return async () => {
      const before = this.leaveFor(foreground.run.timeline)
      try {
        await work(board)
      } finally {
        if (!continues && foreground.run.timeline !== before.timeline) {
          this.history.push(before)
          continues = true
        }
        stage.invalidate('still')
      }
      // A stroke's edits follow each other closely, and each must be seen.
      await stage.flush().catch(news.report)
    }
  }

  /** The present, as a place to come back to from another timeline. */
  private leaveFor(next: Timeline): UndoPoint {
    const { foreground, stage, playback } = this.parts
    const point = { ...foreground.run.moment, settings: this.settings }
    if (next.origin === point.timeline.origin) return point
    this.leaving.emit()
    return { ...point, watching: { viewpoint: viewpointOf(stage.camera), speeds: playback.speeds } }
  }
}
