import { type Cells, measure, NO_CELLS } from '../../core/cells.ts'
import type { Pattern } from '../../core/pattern.ts'
import type { Rect } from '../../core/rect.ts'
import { centreOn } from '../../core/reshape.ts'
import { hasB0 } from '../../core/rule.ts'
import { type Cell, cellAt, centreOf, type Point, zoomedTo } from '../../view/camera.ts'
import type { App } from '../shell/app.ts'
import type { EditorFeature } from '../shell/features.ts'
import type { Drag, PointerTool } from '../input/gestures.ts'
import { openScene, pasteFromClipboard } from '../files/opening.ts'
import type { EditorControls, EditorState, ToolName } from './controls.ts'
import { createEditorBar, OFFERED } from './editor-bar.ts'
import { EDITOR_COMMANDS, type EditorCommandName } from './editor-commands.ts'
import { Marks } from './marks.ts'
import { checkOnBoard, type Floating, floatPattern, type Reshaping } from './placing.ts'
import { Selection } from './selection.ts'
import { beginStroke } from './stroke.ts'

/** The zoom that drawing starts at, and the least at which a stroke is allowed. */
const [DRAWING_ZOOM, MIN_STROKE_ZOOM] = [16, 1 / 8]
const BLANK_BOARD_SPEED = 10
const ALWAYS: EditorCommandName[] = ['pencil', 'eraser', 'select', 'hand', 'selectAll', 'mark']
const ARROWS: Record<string, [bigint, bigint] | undefined> = {
  ArrowLeft: [-1n, 0n],
  ArrowRight: [1n, 0n],
  ArrowUp: [0n, -1n],
  ArrowDown: [0n, 1n],
}

/** While the drawing bar is open, hands the pointer and the keys to a tool, the selection or what is floating. */
export class Editor implements EditorFeature, EditorControls, PointerTool {
  readonly element: HTMLElement
  readonly selection: Selection
  tool: ToolName = 'pencil'
  private floating: Floating | null = null
  private cursor: Cell | null = null
  /** Whether the arrows move the cursor, and where a selection by keyboard began. */
  private byKeys = false
  private anchor: Cell | null = null
  private readonly app: App
  private readonly marks: Marks
  private readonly updateBar: () => void

  constructor(app: App) {
    const { player } = app
    this.app = app
    this.marks = new Marks(app)
    this.selection = new Selection(app)
    ;[this.element, this.updateBar] = createEditorBar(app, this)
    for (const signal of [player.moved, this.selection.changed]) signal.listen(() => this.render())
    let { origin } = player.state.timeline
    player.changed.listen(() => {
      // A selection means nothing on another board.
      if (origin !== player.state.timeline.origin) this.letGo()
      origin = player.state.timeline.origin
      this.updateBar()
    })
  }

  get selected(): Rect | null {
    return this.selection.area
  }

  get state(): EditorState {
    return this.floating ? 'floating' : this.selection.area ? 'selected' : 'idle'
  }

  setShown(shown: boolean): void {
    const { app } = this
    app.gestures.tool = shown ? this : null
    app.takesKey = shown ? (key) => this.takeKey(key) : null
    if (shown && app.isNarrow) app.sheets.close()
    // Only a soup is zoomed into. A pattern's framing is how the user finds their way in it.
    const { camera, timeline } = app.player.state
    if (shown && camera.zoom < 4 && timeline.origin.soup)
      app.player.navigator.jump(zoomedTo(camera, DRAWING_ZOOM))
    this.cursor = null
    this.byKeys = false
    this.letGo()
  }

  choose(tool: ToolName): void {
    this.tool = tool
    if (tool === 'pencil' || tool === 'eraser') this.letGo()
    this.render()
  }

  letGo(): void {
    this.floating = this.anchor = null
    this.selection.set(null)
  }

  async blank(): Promise<void> {
    const { rule, grid } = this.app.player.state.world
    await openScene(this.app, {
      generation: 0n,
      pattern: { rule, grid: hasB0(rule) ? grid : null, cells: NO_CELLS, generation: 0n },
      viewpoint: { x: 0n, y: 0n, fractionX: 0.5, fractionY: 0.5, zoom: 22 },
    })
    this.app.player.borrowSpeed(BLANK_BOARD_SPEED)
    this.choose('pencil')
  }

  async selectAll(): Promise<void> {
    const { bounds } = (await this.app.player.count()).counted
    this.floating = null
    this.tool = 'select'
    this.selection.set(bounds)
  }

  paste(): Promise<void> {
    return pasteFromClipboard(this.app, this.selection.lastCopy)
  }

  float(pattern: Pattern): void {
    this.floating = floatPattern(this.app, pattern)
    this.cursor = null
    this.selection.set(null)
  }

  async place(): Promise<void> {
    const { cells, at } = this.floating!
    const placed = checkOnBoard(this.app, centreOn(cells, at.x, at.y))
    this.letGo()
    await this.app.player.edit([{ kind: 'paint', cells: placed }])
  }

  async reshape(alter: Reshaping, turns = false): Promise<void> {
    if (!this.floating) return this.selection.reshape(alter, turns)
    this.floating = { ...this.floating, cells: alter(this.floating.cells) }
    this.render()
  }

  useAtCursor(): void {
    const centre = centreOf(this.app.player.state.camera)
    const wasShown = this.byKeys
    this.byKeys = true
    this.cursor = this.cellAt(centre)
    if (wasShown && this.tool === 'select') this.anchor = this.anchor ? null : this.cursor
    else if (wasShown) beginStroke(this.app, centre, this.tool === 'eraser' ? 'erase' : 'paint', false)
    this.render()
  }

  begin(point: Point, event: PointerEvent): Drag | null {
    const cell = this.cellAt(point)
    const isTouch = event.pointerType === 'touch'
    this.byKeys = false
    if (this.floating) return this.dragFloating(point, !isTouch)
    if (this.tool === 'hand') return null
    if (this.tool === 'select')
      return this.selection.holds(cell) ? this.dragSelected(cell) : this.dragMarquee(cell)
    if (this.app.player.state.camera.zoom < MIN_STROKE_ZOOM) {
      this.app.notices.show('Zoom in to draw.')
      return null
    }
    // The right button, Shift and a pen's eraser end all erase.
    const erases = this.tool === 'eraser' || event.button === 2 || event.button === 5 || event.shiftKey
    this.hover(null)
    return beginStroke(this.app, point, erases ? 'erase' : 'paint', isTouch)
  }

  hover(point: Point | null): void {
    const cell = point && this.cellAt(point)
    if (this.floating && cell) this.floating = { ...this.floating, at: cell }
    this.cursor = !this.floating && (this.tool === 'pencil' || this.tool === 'eraser') ? cell : null
    this.render()
  }

  private cellAt(point: Point): Cell {
    return cellAt(this.app.player.state.camera, point)
  }

  /** A click places the cells. A finger would hide them, so it only moves them, and a button places them. */
  private dragFloating(start: Point, places: boolean): Drag {
    this.hover(start)
    return {
      move: (point) => this.hover(point),
      end: () => places && this.floating && this.app.attempt(() => this.place()),
    }
  }

  private dragMarquee(start: Cell): Drag {
    const move = (point: Point): void => this.selection.span(start, this.cellAt(point))
    this.letGo()
    return { move, end: () => {}, cancel: () => this.letGo() }
  }

  /** Shows where the selected cells would land. They move when the drag ends. */
  private dragSelected(start: Cell): Drag {
    const from = this.selection.area!
    let [dx, dy] = [0n, 0n]
    let lifted: Cells = NO_CELLS
    this.app.attempt(async () => (lifted = (await this.app.player.read(from)).pattern.cells))
    return {
      move: (point) => {
        const [cell, box] = [this.cellAt(point), measure(lifted).bounds]
        ;[dx, dy] = [cell.x - start.x, cell.y - start.y]
        const at = box && { x: box.x + box.width / 2n + dx, y: box.y + box.height / 2n + dy }
        this.marks.show({ ...from, x: from.x + dx, y: from.y + dy }, at && { cells: lifted, at }, null)
      },
      end: () => {
        if (this.selection.area === from && (dx || dy)) this.app.attempt(() => this.selection.move(dx, dy))
        this.render()
      },
      cancel: () => this.render(),
    }
  }

  private takeKey(key: string): boolean {
    const arrow = ARROWS[key]
    if (arrow && (this.floating || this.byKeys)) {
      this.nudge(...arrow)
      return true
    }
    const usable = [...ALWAYS, ...OFFERED[this.state]].map((name) => EDITOR_COMMANDS[name])
    const command = usable.find((each) => 'keys' in each && each.keys.includes(key))
    if (command) this.app.attempt(() => command.run(this))
    return command !== undefined
  }

  /** Moves what is floating, or else the cursor, which stays in the middle of the view. */
  private nudge(dx: bigint, dy: bigint): void {
    const { player } = this.app
    const from = this.floating?.at ?? player.state.camera
    const to = { x: from.x + dx, y: from.y + dy }
    if (this.floating) this.floating = { ...this.floating, at: to }
    else {
      player.navigator.jump({ ...player.state.camera, ...to, fractionX: 0.5, fractionY: 0.5 })
      this.cursor = player.state.camera
      if (this.anchor) this.selection.span(this.anchor, this.cursor)
    }
    this.render()
  }

  private render(): void {
    this.marks.show(this.selection.area, this.floating, this.cursor)
    this.app.board.classList.toggle('aiming', this.app.gestures.tool !== null && this.tool !== 'hand')
    this.updateBar()
  }
}
