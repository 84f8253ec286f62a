import type { Origin } from '../core/timeline.ts'
import type { CensusReport } from '../analysis/census/report.ts'
import type { Cells } from '../core/cells.ts'
import type { Edit, EngineKind, TwinEdit } from '../core/engine.ts'
import { type Pattern, withoutHistory } from '../core/pattern.ts'
import type { Rect } from '../core/rect.ts'
import { type Rule, worldIn } from '../core/rule.ts'
import type { RulePreset } from '../core/rules/presets.ts'
import type { History, Populations, Scene } from '../core/scene.ts'
import { DEFAULT_SOUP, type Following, type SoupSettings } from '../core/settings.ts'
import type { Listenable } from '../core/signal.ts'
import type { Soup } from '../core/soup.ts'
import { type LookName, type Style, stylingIn } from '../core/style.ts'
import type { Moment, Timeline, Twin } from '../core/timeline.ts'
import { type Cell, type Size, viewpointOf } from '../view/camera.ts'
import type { BenchmarkReport } from './benchmark.ts'
import { Boards, type Choice, type HeldBoard } from './boards.ts'
import type { ClipOptions } from './capture/clip.ts'
import type { ClipFile } from './capture/encoders.ts'
import { linkSceneOf, sceneOf } from './capture/scene.ts'
import type { BoardPictureOptions, ShotOptions, Still } from './capture/stills.ts'
import { thumbnail } from './capture/thumbnail.ts'
import type { Files, Reading } from './files.ts'
import type { JobControl } from './jobs.ts'
import type { Lab } from './lab.ts'
import type { Navigator } from './navigator.ts'
import { assemble, type Parts } from './parts.ts'
import { type EngineChoice, type PlayerState, type Quantity, stateOf } from './state.ts'

export type { BenchmarkReport, Choice, HeldBoard, Navigator, Reading, Still }

export interface PlayerOptions {
  /** What the first soup is made from. */
  readonly settings?: SoupSettings
  readonly engine?: EngineKind
}

/**
 * The one door to a run on screen: give it commands, and read its `state`. Commands take effect in the order they were
 * given, and one that fails changes nothing.
 */
export class Player {
  /** `state` may have changed. */
  readonly changed: Listenable
  /** The camera moved, or the view changed size. */
  readonly moved: Listenable
  /** A job began or ended. */
  readonly jobsChanged: Listenable
  /** The run on screen is about to be replaced by another. */
  readonly leaving: Listenable
  /** Something to tell the user, which no caller was waiting for: a message, or an error. */
  readonly notices: Listenable<unknown>
  readonly warned: Listenable<{ text: string; origin: Origin }>
  /** The commands that move the camera. They take effect at once. */
  readonly navigator: Navigator
  /** Reading and writing files, off the page's thread. */
  readonly files: Files
  private readonly parts: Parts
  private readonly boards: Boards

  /** A player with no board yet, whose canvas fills `element`. It frees everything when `lifetime` aborts. */
  static async create(
    element: HTMLElement,
    lifetime: AbortSignal,
    options: PlayerOptions = {},
  ): Promise<Player> {
    return new Player(await assemble(element, lifetime), options)
  }

  private constructor(parts: Parts, { settings = DEFAULT_SOUP, engine }: PlayerOptions) {
    parts.runs.choice = engine
    this.parts = parts
    this.boards = new Boards(parts, settings)
    this.changed = parts.news.changed
    this.moved = parts.stage.moved
    this.jobsChanged = parts.jobs.changed
    this.leaving = this.boards.leaving
    this.notices = parts.news.notices
    this.warned = parts.news.warned
    this.navigator = parts.navigator
    this.files = parts.files
  }

  get state(): PlayerState {
    return stateOf(this.parts, this.boards)
  }

  // Boards

  /** A new soup. While a slider is dragged, each one `continues` the last, and they are undone together. */
  soup(choice: Choice = {}, continues = false): Promise<void> {
    return this.boards.soup(choice, continues)
  }

  /** Shows a scene, on another engine if one is given. One that is still being read keeps its place in the order. */
  open(source: Scene | Promise<Scene>, engine?: EngineChoice): Promise<void> {
    return this.boards.open(source, engine)
  }

  /** Changes the rule, size or edges. A drawing is kept. A soup starts again. */
  changeWorld(choice: Choice): Promise<void> {
    return this.boards.changeWorld(choice)
  }

  setEngine(engine: EngineChoice): Promise<void> {
    return this.boards.setEngine(engine)
  }

  /** Applies edits as one step to undo. The later parts of a stroke `continue` the first. */
  edit(edits: readonly (Edit | TwinEdit)[], continues = false): Promise<void> {
    return this.boards.edit(edits, continues)
  }

  /** Holds the board still while `work` reads and edits it. After a lost context, `work` is called again. */
  editWith(work: (board: HeldBoard) => Promise<void>): Promise<void> {
    return this.boards.editWith(work)
  }

  /** Returns to the moment before the last edit or new board. */
  undo(): Promise<void> {
    return this.boards.retrace('undo')
  }

  redo(): Promise<void> {
    return this.boards.retrace('redo')
  }

  canUndoTo(timeline: Timeline): boolean {
    return this.boards.history.leadsTo(timeline)
  }

  // Time

  setRunning(running: boolean): void {
    this.parts.playback.setRunning(running)
  }

  setSpeed(speed: number): void {
    this.parts.playback.setSpeeds({ current: speed, beforeBorrowing: null })
  }

  /** Sets a speed that suits what is on the board. The next soup goes back to the speed before. */
  borrowSpeed(speed: number): void {
    this.parts.playback.borrowSpeed(speed)
  }

  /** Goes forwards, or back as far as the start. */
  step(generations: bigint): Promise<void> {
    return this.parts.changes.step(generations)
  }

  seek(generation: bigint): Promise<void> {
    return this.parts.changes.seek(generation)
  }

  /** Pauses and goes to a generation. The latest request wins: any journey asked for earlier is cancelled. */
  goTo(generation: bigint): Promise<void> {
    this.setRunning(false)
    return this.parts.changes.goTo(generation)
  }

  /** Cancels any long journey, so that what the user asks for next need not wait for it. */
  interrupt(): void {
    this.parts.changes.interrupt()
  }

  // The picture

  /** Changes the parts of the style that are given. One that is given as undefined goes back to its default. */
  restyle(change: Partial<Style>): void {
    this.parts.stage.setStyle({ ...this.parts.stage.style, ...change })
    this.parts.news.changed.emit()
  }

  /** Lets the camera move by itself, until the user takes it. */
  follow(following: Following): void {
    this.parts.follower.follow(following)
  }

  /** Follows the spaceship that is within `reach` cells of one, and says whether there is any. */
  followShip(cell: Cell, reach: number): Promise<boolean> {
    return this.parts.follower.followShip(cell, reach)
  }

  /** Flies to the next place where something is happening, and says whether there is any. */
  flyToActivity(): Promise<boolean> {
    const { jobs, follower } = this.parts
    return jobs.run('Looking for activity', ({ signal }) => follower.flyToActivity(signal))
  }

  /** A small soup in every look, as live thumbnails, until `signal` aborts. */
  async previewLooks(
    size: Size,
    show: (look: LookName, image: ImageData) => void,
    signal: AbortSignal,
  ): Promise<void> {
    return (await import('./previews.ts')).previewLooks(this.parts, size, show, signal)
  }

  /** A small soup under each rule that `shown` lists at the time, as live thumbnails, until `signal` aborts. */
  async previewRules(
    size: Size,
    shown: () => RulePreset[],
    show: (preset: RulePreset, image: ImageData) => void,
    signal: AbortSignal,
  ): Promise<void> {
    return (await import('./previews.ts')).previewRules(this.parts, size, shown, show, signal)
  }

  /** A rule near `near`, or any, whose soups neither die out nor turn to static. Null if none was found. */
  findRule(near?: Rule): Promise<RulePreset | null> {
    return this.parts.tasks.runAsJob('Looking for a rule', (worker) => worker.findLivelyRule(near))
  }

  /** Resolves when the board as it is now has been drawn. */
  drawn(): Promise<void> {
    return this.parts.stage.flush().catch(this.parts.news.report)
  }

  /** The view without the controls, or the whole board, in the current look and by default at the screen's size. */
  screenshot(options: ShotOptions = {}): Promise<Still> {
    return this.parts.queue.run(async () =>
      (await import('./capture/stills.ts')).screenshot(this.parts, options),
    )
  }

  /** The cells of a rectangle, by default the whole board, in flat colours. */
  async boardPicture(options: BoardPictureOptions = {}): Promise<Still> {
    const { moment, scene } = await this.parts.queue.run(async () => ({
      moment: this.state,
      scene: await sceneOf(this.parts, Infinity),
    }))
    return (await import('./capture/stills.ts')).boardPicture(this.parts, moment, scene, options)
  }

  /** The middle of the view as it was last drawn. */
  thumbnail(width: number, height: number): Promise<ImageData> {
    return thumbnail(this.parts, width, height)
  }

  /** Films what the camera sees. */
  async recordClip(options: ClipOptions): Promise<ClipFile> {
    return (await import('./capture/clip.ts')).recordClip(this.parts, options)
  }

  // Questions, which are answered after the commands given before them

  /** The state with a fresh count. This also waits for the device to finish. */
  count(): Promise<PlayerState> {
    return this.parts.queue.run(() => this.parts.foreground.count().then(() => this.state))
  }

  /** The cells in a rectangle, or the whole board, and the moment that they are from. */
  read(rect?: Rect): Promise<{ pattern: Pattern; moment: Moment }> {
    const { queue, foreground } = this.parts
    return queue.run(async () => ({
      moment: foreground.run.moment,
      pattern: await foreground.run.read(rect),
    }))
  }

  /** What is on screen. Cells are left out of a board above `maxCells`, or above `maxSoupCells` if a seed gives them. */
  scene(maxCells: number, maxSoupCells = maxCells): Promise<Scene> {
    return this.parts.queue.run(() => sceneOf(this.parts, maxCells, maxSoupCells))
  }

  /** The same for a link, with its twin if a link can carry that. */
  linkScene(maxCells: number): Promise<{ scene: Scene; twin?: Twin }> {
    return this.parts.queue.run(() => linkSceneOf(this.parts, maxCells))
  }

  /** The whole run, at its destination. It is given at once, so it can be asked for as the page closes. */
  memento(maxCheckpointBytes: number): Scene & { history: History } {
    const { destination, camera, style } = this.state
    const history = this.parts.runs.historyAt(destination, maxCheckpointBytes)
    return {
      generation: destination.generation,
      history,
      viewpoint: viewpointOf(camera),
      palette: style.palette,
      styling: stylingIn(style),
    }
  }

  /** A soup's cells, made off the page's thread. */
  soupCells(soup: Soup): Promise<Cells> {
    return this.parts.tasks.runAsJob('Making the soup', (worker) => worker.soupCells(soup))
  }

  // The lab

  /** What has been counted along a timeline. */
  populationsOn(timeline: Timeline, quantity?: Quantity): Populations {
    return this.parts.runs.log.populationsOn(timeline, quantity)
  }

  /** The furthest generation that a timeline has been run to. */
  furthestOn(timeline: Timeline): bigint {
    return this.parts.runs.log.furthestOn(timeline)
  }

  /** Tries to prove that a paused board has settled. If it has, `state.settling` will say so. */
  checkSettled(): void {
    this.parts.settleWatch.check()
  }

  async census(): Promise<{ report: CensusReport; moment: Moment }> {
    const { pattern: read, moment } = await this.read()
    const pattern = withoutHistory(read)
    const report = await this.parts.tasks.runAsJob('Taking a census', (worker, onProgress) =>
      worker.takeCensus(worldIn(pattern), pattern, onProgress),
    )
    return { report, moment }
  }

  /** The lab's other commands, which load on demand. */
  async lab(): Promise<Lab> {
    return new (await import('./lab.ts')).Lab(this.parts, this.boards)
  }

  async benchmark(): Promise<BenchmarkReport> {
    return (await import('./benchmark.ts')).benchmarkDevice(this.parts)
  }

  /** Runs the interface's own long work as a job, which the user sees and can cancel. */
  runJob<T>(label: string, work: (control: JobControl) => Promise<T>): Promise<T> {
    return this.parts.jobs.run(label, work)
  }
}
