import { effect } from '@preact/signals-core'
import type { Placement } from '../../analysis/aim/advice.ts'
import { type Cells, measure, translate } from '../../core/cells.ts'
import { without } from '../../core/compare.ts'
import { InputError } from '../../core/errors.ts'
import type { Pattern } from '../../core/pattern.ts'
import { contains, expand, type Rect, rect } from '../../core/rect.ts'
import { watch } from '../../session/watch.ts'
import { type Cell, cellAt, centreOf, type Point, visibleRect, zoomedTo } from '../../view/camera.ts'
import { pasteFromClipboard } from '../files/opening.ts'
import { type Drag, type PointerTool, TAP_SLOP } from '../app/gestures.ts'
import type { Command as KeyCommand } from '../kit/command.ts'
import type { App } from '../app/app.ts'
import type { EditorFeature } from '../app/features.ts'
import { addStyles, select } from '../kit/dom.ts'
import { createAimView } from './aim-view.ts'
import { Aiming } from './aiming.ts'
import { makeStart, openBlankBoard } from './blank-board.ts'
import type { EditorControls, EditorState, ToolName } from './controls.ts'
import { createEditorBar, OFFERED } from './editor-bar.ts'
import { EDITOR_COMMANDS, type EditorCommandName } from './editor-commands.ts'
import css from './editor.css?inline'
import { Floater } from './floater.ts'
import { Marks } from './marks.ts'
import { describeMeasures, UNMOVED } from './measures.ts'
import { PASTE_MODES, type PasteMode } from './paste-modes.ts'
import { checkOnBoard, floatPattern, placeCells, type Reshaping, stepAlone } from './placing.ts'
import { Selection } from './selection.ts'
import { StatePicker } from './state-picker.ts'
import { beginStroke, dab } from './stroke.ts'
import { Tray } from './tray.ts'

/** The zoom that drawing starts at, and the least at which a stroke is allowed. */
const [DRAWING_ZOOM, MIN_STROKE_ZOOM] = [16, 1 / 8]
/** The view moves to keep what the arrows move this share of its height from its edges, clear of the controls. */
const KEYBOARD_MARGIN = 4n
const ALWAYS: EditorCommandName[] = ['pencil', 'eraser', 'select', 'hand', 'selectAll', 'mark']
const ARROWS: Record<string, [bigint, bigint] | undefined> = {
  ArrowLeft: [-1n, 0n],
  ArrowRight: [1n, 0n],
  ArrowUp: [0n, -1n],
  ArrowDown: [0n, 1n],
}

export const create = (app: App): EditorFeature => new Editor(app)

/** While the drawing bar is open, hands the pointer and the keys to a tool, the selection or what is floating. */
class Editor implements EditorFeature, EditorControls, PointerTool {
  readonly element: HTMLElement
  readonly selection: Selection
  tool: ToolName = 'pencil'
  private floating: Floater | null = null
  private cursor: Cell | null = null
  /** Whether the arrows move the cursor, and where a selection by keyboard began. */
  private byKeys = false
  private anchor: Cell | null = null
  /** The cell under the pointer, and how far a drag has taken the selection. */
  private pointed: Cell | null = null
  private dragged: { dx: bigint; dy: bigint; cells?: Cells } = UNMOVED
  /** The arrows or a step have put the cells exactly where they are wanted. */
  private isExact = false
  /** A step's result takes a moment, and whatever is done to the same cells next must start from it. */
  private stepping: Promise<unknown> | null = null
  private readonly marks: Marks
  private readonly picker: StatePicker
  private readonly aiming: Aiming
  private readonly tray = new Tray((part) => this.app.attempt(() => this.float(part)))
  private readonly mode = Object.assign(select(PASTE_MODES), { ariaLabel: 'Paste mode', title: 'Paste mode' })
  private readonly updateBar: () => void

  constructor(private readonly app: App) {
    const { session } = app
    addStyles(app.root, 'editor', css)
    this.aiming = new Aiming(app)
    const outcomes = createAimView(app, this.aiming, (placement) => this.pick(placement))
    this.mode.onchange = () => this.render()
    this.marks = new Marks(app)
    this.picker = new StatePicker(app, () => this.choose('pencil'))
    this.selection = new Selection(app, () => app.drawing.current && !this.floating && this.choose('select'))
    ;[this.element, this.updateBar] = createEditorBar(app, this, this.picker, {
      outcomes,
      idle: this.tray.element,
      floating: this.mode,
      selected: null,
    })
    effect(() => this.render())
    // A selection means nothing on another board.
    watch(
      () => session.timeline.origin,
      () => this.letGo(),
    )
  }

  get selected(): Rect | null {
    return this.selection.area
  }

  get state(): EditorState {
    return this.floating ? 'floating' : this.selection.area ? 'selected' : 'idle'
  }

  get measures(): string {
    const { floating, dragged, selection } = this
    const { area, travel } = selection
    if (floating)
      return describeMeasures(null, measure(this.hovering!).bounds, { ...UNMOVED, steps: floating.steps })
    const box = area && { ...area, x: area.x + dragged.dx, y: area.y + dragged.dy }
    const moved = { ...travel, dx: travel.dx + dragged.dx, dy: travel.dy + dragged.dy }
    return describeMeasures(this.cursor ?? this.pointed, box, moved)
  }

  /** What floats or is being dragged, where it would land if it did not snap. */
  private get held(): Cells | null {
    const { dx, dy, cells } = this.dragged
    return this.floating?.placed ?? (cells ? translate(cells, dx, dy) : null)
  }

  private get hovering(): Cells | null {
    return this.held && (this.aiming.snapped?.cells ?? this.held)
  }

  setShown(shown: boolean): void {
    const { app } = this
    if (shown && app.guides.current !== 'challenges') app.guides.close()
    app.gestures.tool = shown ? this : null
    app.takesKey = shown ? (key, repeats) => this.takeKey(key, repeats) : null
    if (shown && app.isCompact) app.sheets.close()
    // The board must hold still under the pencil.
    if (shown) app.follower.follow('off')
    // Only a soup is zoomed into. A pattern's framing is how the user finds their way in it.
    const [{ camera }, { timeline }] = [app, app.session]
    if (shown && camera.zoom < 4 && timeline.origin.soup) app.navigator.jump(zoomedTo(camera, DRAWING_ZOOM))
    this.cursor = null
    this.byKeys = false
    this.letGo()
  }

  run(name: EditorCommandName): void {
    if (this.stepping) return void this.stepping.then(() => this.run(name))
    if (this.commands().includes(name)) this.app.attempt(() => EDITOR_COMMANDS[name].run(this))
  }

  private commands(): EditorCommandName[] {
    return [...ALWAYS, ...OFFERED[this.state], ...(this.state === 'idle' ? [] : ['nextOutcome' as const])]
  }

  choose(tool: ToolName): void {
    this.tool = tool
    if (tool === 'pencil' || tool === 'eraser') this.letGo()
    this.render()
  }

  letGo(): void {
    this.floating = this.anchor = null
    this.selection.set(null)
    this.render()
  }

  async blank(): Promise<void> {
    this.app.board.focus({ preventScroll: true })
    this.cursor = null
    this.choose('pencil')
    await openBlankBoard(this.app)
  }

  makeStart(): Promise<void> {
    return makeStart(this.app)
  }

  async selectAll(): Promise<void> {
    const { bounds } = await this.app.session.query((run) => run.count())
    this.floating = null
    this.tool = 'select'
    this.selection.set(bounds)
    this.render()
  }

  paste(): Promise<void> {
    return pasteFromClipboard(this.app, this.selection.lastCopy)
  }

  float(pattern: Pattern): void {
    const floating = floatPattern(this.app, pattern)
    for (const warning of pattern.warnings ?? []) this.app.notices.show(warning, { sticky: true })
    this.floating = floating && new Floater(floating)
    if (floating) this.tray.add(pattern)
    this.isExact = false
    this.cursor = null
    this.selection.set(null)
    this.render()
  }

  async place(): Promise<void> {
    const mode = this.mode.value as PasteMode
    checkOnBoard(this.app, this.hovering!)
    // It goes in the queue before the board runs on.
    const placing = placeCells(this.app, this.held!, mode, this.aiming.decision())
    this.letGo()
    await placing
  }

  pickNext(): void {
    const next = this.aiming.next
    if (next) this.pick(next)
  }

  private pick(placement: Placement): void {
    if (this.floating) this.aiming.picked.value = placement.name
    else this.app.attempt(() => this.moveSelected(placement))
  }

  private async moveSelected({ cells, cleared }: Placement): Promise<void> {
    const moving = this.selection.replace(cells)
    if (cleared.root)
      await this.app.session.dispatch({
        type: 'edit',
        edits: [{ kind: 'erase', cells: without(cleared, cells) }],
        continues: true,
      })
    await moving
  }

  async reshape(alter: Reshaping, turns = false): Promise<void> {
    if (!this.floating) return this.selection.reshape(alter, turns)
    this.floating.cells = alter(this.floating.cells)
    this.aiming.picked.value = null
    this.render()
  }

  step(): Promise<void> {
    const step = this.floating ? this.stepFloating(this.floating) : this.selection.step()
    this.stepping = step.catch(() => {}).then(() => (this.stepping = null))
    return step
  }

  useAtCursor(): void {
    const { cursor } = this
    this.byKeys = true
    if (this.floating) return this.app.attempt(() => this.place())
    if (!cursor) this.cursor = this.middle()
    else if (this.tool === 'select') {
      this.anchor = this.anchor ? null : cursor
      if (this.anchor) this.selection.span(cursor, cursor)
    } else this.app.attempt(() => dab(this.app, cursor, this.tool === 'eraser' ? 0 : this.picker.state))
    this.render()
  }

  begin(point: Point, event: PointerEvent): Drag | null {
    const cell = this.cellAt(point)
    const isTouch = event.pointerType === 'touch'
    this.byKeys = false
    if (this.floating) return isTouch ? this.slide(this.floating, point) : this.dragAndPlace(point)
    if (this.tool === 'hand') return null
    if (this.tool === 'select')
      return this.selection.holds(cell) ? this.dragSelected(cell) : this.dragMarquee(cell)
    if (this.app.camera.zoom < MIN_STROKE_ZOOM) {
      this.app.notices.show('Zoom in to draw.')
      return null
    }
    // The right button, Shift and a pen's eraser end all erase.
    const erases = this.tool === 'eraser' || event.button === 2 || event.button === 5 || event.shiftKey
    this.hover(null)
    const stroke = beginStroke(this.app, point, erases ? 0 : this.picker.state, isTouch)
    this.pointed = cell
    return { ...stroke, move: (to) => ((this.pointed = this.cellAt(to)), stroke.move(to)) }
  }

  hover(point: Point | null): void {
    const cell = point && this.cellAt(point)
    const marks = this.byKeys || this.tool === 'pencil' || this.tool === 'eraser'
    this.pointed = cell
    if (cell) this.isExact = false
    if (this.floating) this.floating.follow(cell)
    else if (cell || !this.byKeys) this.cursor = marks ? cell : null
    this.render()
  }

  private async stepFloating(floating: Floater): Promise<void> {
    const next = await stepAlone(this.app, floating.cells)
    if (next.root === 0) throw new InputError('These cells would all die in the next generation.')
    floating.stepTo(next)
    this.isExact = true
    this.render()
  }

  private cellAt(point: Point): Cell {
    return cellAt(this.app.camera, point)
  }

  private middle(): Cell {
    return this.cellAt(centreOf(this.app.camera))
  }

  private dragAndPlace(start: Point): Drag {
    this.hover(start)
    return {
      actsOnce: true,
      move: (point) => this.hover(point),
      end: () => this.floating && this.app.attempt(() => this.place()),
    }
  }

  /** A finger would hide the cells, so it only moves them, and a button places them. It may be the first of a pinch. */
  private slide(floating: Floater, start: Point): Drag {
    const from = floating.at
    const moveTo = (cell: Cell): void => {
      floating.moveTo(cell)
      this.isExact = false
      this.render()
    }
    return {
      move: (point) =>
        Math.hypot(point.x - start.x, point.y - start.y) >= TAP_SLOP && moveTo(this.cellAt(point)),
      end: (point) => moveTo(this.cellAt(point)),
      cancel: () => moveTo(from),
    }
  }

  private dragMarquee(start: Cell): Drag {
    const before = this.selection.area
    this.letGo()
    return {
      move: (point) => this.selection.span(start, (this.pointed = this.cellAt(point))),
      end: () => {},
      cancel: () => this.selection.set(before),
    }
  }

  /** Shows where the selected cells would land. They move when the drag ends. */
  private dragSelected(start: Cell): Drag {
    const from = this.selection.area!
    let cells: Cells | undefined
    this.app.attempt(async () => (cells = await this.selection.peek()))
    const release = (): void => {
      this.dragged = UNMOVED
      this.render()
    }
    const end = async (): Promise<void> => {
      const { dx, dy } = this.dragged
      const { snapped, isDecided } = this.aiming
      if (this.selection.area !== from || (dx === 0n && dy === 0n)) return release()
      // Cells that are dropped before it is known where they go land at once, and snap when it is.
      const late = isDecided ? undefined : this.app.session.query(this.aiming.decision())
      const moving = isDecided && snapped ? this.moveSelected(snapped) : this.selection.move(dx, dy)
      const { area } = this.selection
      release()
      const [placement] = await Promise.all([late, moving])
      if (placement && this.selection.area === area) await this.moveSelected(placement)
    }
    return {
      move: (point) => {
        const cell = (this.pointed = this.cellAt(point))
        this.dragged = { dx: cell.x - start.x, dy: cell.y - start.y, cells }
        this.isExact = false
        this.render()
      },
      end: () => this.app.attempt(end),
      cancel: release,
    }
  }

  private takeKey(key: string, repeats: boolean): boolean {
    const arrow = ARROWS[key]
    if (arrow && (this.state !== 'idle' || this.byKeys)) {
      if (!(repeats && this.app.session.isBusy)) this.nudge(...arrow)
      return true
    }
    const hasKey = (name: EditorCommandName): boolean =>
      (EDITOR_COMMANDS[name] as KeyCommand<never>).keys?.includes(key) ?? false
    const name = this.commands().find(hasKey)
    if (name && !repeats) this.run(name)
    // With nothing to flip, that key must not start a twin instead.
    return name !== undefined || hasKey('flipX')
  }

  /** Moves what is floating, or else a finished selection, or else the cursor. */
  private nudge(dx: bigint, dy: bigint): void {
    if (this.stepping) return void this.stepping.then(() => this.nudge(dx, dy))
    if (this.state === 'selected' && !this.anchor) return this.app.attempt(() => this.selection.move(dx, dy))
    const { camera, navigator } = this.app
    const from = this.floating?.at ?? this.cursor ?? this.middle()
    const to = { x: from.x + dx, y: from.y + dy }
    const view = visibleRect(camera)
    this.isExact = true
    if (this.floating) this.floating.moveTo(to)
    else this.cursor = to
    if (this.anchor) this.selection.span(this.anchor, to)
    const margin = (view.width < view.height ? view.width : view.height) / KEYBOARD_MARGIN
    if (!contains(expand(view, -margin), rect(to.x, to.y, 1, 1)))
      navigator.jump({ ...camera, x: camera.x + dx, y: camera.y + dy })
    this.render()
  }

  private render(): void {
    const { held, dragged, selection } = this
    const cells = this.mode.value === 'or' || !this.floating ? (held ?? selection.moved) : undefined
    const lifted = this.floating ? undefined : (dragged.cells ?? selection.moved)
    this.aiming.set(cells ? { cells, lifted, snaps: held !== null && !this.isExact } : null)
    const { area } = selection
    this.marks.show(
      area && { ...area, x: area.x + dragged.dx, y: area.y + dragged.dy },
      this.hovering,
      this.cursor,
    )
    this.app.board.classList.toggle('aiming', this.app.gestures.tool !== null && this.tool !== 'hand')
    this.updateBar()
  }
}
