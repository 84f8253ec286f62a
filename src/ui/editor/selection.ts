import { type Cells, measure, translate } from '../../core/cells.ts'
import type { Edit } from '../../core/engine.ts'
import { centredRect, contains, intersect, type Rect, rect, union } from '../../core/rect.ts'
import { Signal } from '../../core/signal.ts'
import { type Influence, influenceAt, isSameMoment, type Moment } from '../../core/timeline.ts'
import type { HeldBoard } from '../../player/player.ts'
import type { Cell } from '../../view/camera.ts'
import { copyToClipboard, randomSeed } from '../shell/actions.ts'
import { soupOf } from '../../core/settings.ts'
import type { App } from '../shell/app.ts'
import { type Travel, UNMOVED } from './measures.ts'
import { checkOnBoard, type Reshaping } from './placing.ts'

const cellRect = ({ x, y }: Cell): Rect => rect(x, y, 1, 1)

/** Cells that have been moved. Until the selection or the board changes, they are kept apart from what they cover. */
interface Lifted {
  readonly area: Rect
  readonly moment: Moment
  readonly cells: Cells
  readonly covered: Cells
  readonly travel: Travel
}

/** The selected cells, and the edits that take them off the board. */
interface Contents {
  readonly cells: Cells
  readonly removal: Edit[]
  readonly travel: Travel
}

/** The selected rectangle, and what can be done to the cells in it. */
export class Selection {
  readonly changed = new Signal()
  area: Rect | null = null
  /** For browsers that do not let a page read the clipboard. */
  lastCopy = ''
  private readonly app: App
  private lifted: Lifted | null = null
  /** How the selection stood on each board that it edited or made, for undo and redo to bring back. */
  private readonly past = new WeakMap<Influence, { area: Rect; lifted: Lifted | null }>()
  private seen: Influence | null = null

  constructor(app: App) {
    this.app = app
  }

  get travel(): Travel {
    return this.lifted && this.lifted.area === this.area ? this.lifted.travel : UNMOVED
  }

  set(area: Rect | null): void {
    this.area = area
    this.changed.emit()
  }

  span(a: Cell, b: Cell): void {
    const { board } = this.app.player.state
    const area = union(cellRect(a), cellRect(b))
    this.set(board ? intersect(area, board) : area)
  }

  holds(cell: Cell): boolean {
    return this.area !== null && contains(this.area, cellRect(cell))
  }

  /** If the board has gone back to one that the selection was used on, puts the selection as it was. Returns whether it did. */
  followHistory(): boolean {
    const { state } = this.app.player
    if (state.isBusy || influenceAt(state) === this.seen) return false
    const then = this.past.get((this.seen = influenceAt(state)))
    if (!then) return false
    this.lifted = then.lifted
    this.set(then.area)
    return true
  }

  async peek(): Promise<Cells> {
    const area = this.area!
    const { pattern, moment } = await this.app.player.read(area)
    return this.liftedAt(area, moment)?.cells ?? pattern.cells
  }

  /** Nothing is cut unless it could be copied. */
  async copy(cuts: boolean): Promise<void> {
    const { player, notices } = this.app
    const copying = this.use(this.area!, async (board, { cells, removal }) => {
      const { rule } = board.moment().timeline.origin.world
      this.lastCopy = new TextDecoder().decode(
        await player.files.write({ rule, cells, grid: null, generation: 0n }, 'rle'),
      )
      if (cuts) await board.write(...removal)
    })
    const text = copying.then(() => this.lastCopy)
    const message = await copyToClipboard('text/plain', text).then(
      () => 'Copied as RLE, which Golly can paste too.',
      async () => (await text) && 'Copied for this page only: the browser did not allow the clipboard.',
    )
    notices.show(message)
  }

  clear(): Promise<void> {
    const area = this.area!
    return this.edit(area, area, (board) => board.write(...this.removalOf(area, board.moment())))
  }

  fill(): Promise<void> {
    const { player } = this.app
    const area = this.area!
    const [width, height] = [Number(area.width), Number(area.height)]
    const centred = centredRect(width, height)
    return this.edit(area, area, async (board) => {
      const soup = await player.soupCells(
        soupOf({ ...player.state.settings, width, height, patch: 0, seed: randomSeed() }),
      )
      await board.write(
        { kind: 'clear', rect: area },
        { kind: 'paint', cells: translate(soup, area.x - centred.x, area.y - centred.y) },
      )
    })
  }

  move(dx: bigint, dy: bigint): Promise<void> {
    const from = this.area!
    return this.carry(
      { ...from, x: from.x + dx, y: from.y + dy },
      (cells) => translate(cells, dx, dy),
      dx,
      dy,
    )
  }

  /** Rotates or flips in place. `turns` says that width and height change places. */
  reshape(alter: Reshaping, turns: boolean): Promise<void> {
    const from = this.area!
    // Rounding towards zero makes four turns come back to the same place.
    const shift = turns ? (from.width - from.height) / 2n : 0n
    const to = turns ? rect(from.x + shift, from.y - shift, from.height, from.width) : from
    return this.carry(to, (cells) => translate(alter(cells, from), shift, -shift))
  }

  /** Takes the cells one generation on, as if they were alone. The rectangle grows to hold them. */
  async step(): Promise<void> {
    const from = this.area!
    const lab = await this.app.player.lab()
    await this.use(
      from,
      async (board, { cells, ...contents }) => {
        const next = await lab.step(cells)
        const { bounds } = measure(next)
        const travel = { ...contents.travel, steps: contents.travel.steps + 1 }
        await this.drop(board, { ...contents, cells: next, travel }, bounds ? union(from, bounds) : from)
        if (this.area === from) this.set(this.lifted!.area)
      },
      null,
    )
  }

  private async drop(board: HeldBoard, { cells, removal, travel }: Contents, area: Rect): Promise<void> {
    checkOnBoard(this.app, cells)
    await board.write(...removal)
    const covered = await board.read(area)
    await board.write({ kind: 'paint', cells })
    this.lifted = { area, moment: board.moment(), cells, covered, travel }
  }

  /** The rectangle moves at once, so that a second command that is given before this one is done starts from it. */
  private async carry(to: Rect, alter: (cells: Cells) => Cells, dx = 0n, dy = 0n): Promise<void> {
    const from = this.area!
    const work = (board: HeldBoard, { cells, removal, travel }: Contents): Promise<void> =>
      this.drop(
        board,
        { cells: alter(cells), removal, travel: { ...travel, dx: travel.dx + dx, dy: travel.dy + dy } },
        to,
      )
    this.set(to)
    try {
      await this.use(from, work, to)
    } catch (error) {
      if (this.area === to) this.set(from)
      throw error
    }
  }

  /** The contents are read once, since work that is started again may find them gone from the board. */
  private use(
    from: Rect,
    work: (board: HeldBoard, contents: Contents) => Promise<void>,
    to: Rect | null = from,
  ): Promise<void> {
    let contents: Contents | undefined
    return this.edit(from, to, async (board) => {
      const moment = board.moment()
      contents ??= {
        removal: this.removalOf(from, moment),
        travel: this.liftedAt(from, moment)?.travel ?? UNMOVED,
        cells: this.liftedAt(from, moment)?.cells ?? (await board.read(from)),
      }
      await work(board, contents)
    })
  }

  /** With no `to`, the selection ends wherever `work` drops its cells. */
  private edit(from: Rect, to: Rect | null, work: (board: HeldBoard) => Promise<void>): Promise<void> {
    return this.app.player.editWith(async (board) => {
      this.past.set(influenceAt(board.moment()), { area: from, lifted: this.lifted })
      await work(board)
      this.past.set((this.seen = influenceAt(board.moment())), {
        area: to ?? this.lifted!.area,
        lifted: this.lifted,
      })
    })
  }

  private liftedAt(area: Rect, moment: Moment): Lifted | null {
    const { lifted } = this
    return lifted?.area === area && isSameMoment(lifted.moment, moment) ? lifted : null
  }

  private removalOf(area: Rect, moment: Moment): Edit[] {
    const covered = this.liftedAt(area, moment)?.covered
    return [
      { kind: 'clear', rect: area },
      ...(covered?.root ? [{ kind: 'paint', cells: covered } as const] : []),
    ]
  }
}
