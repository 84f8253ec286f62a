import { signal } from '@preact/signals-core'
import { type Cells, measure, NO_CELLS, translate } from '../../core/cells.ts'
import { overlaid, without } from '../../core/compare.ts'
import { centredRect, contains, intersect, type Rect, rect, union } from '../../core/rect.ts'
import { crop, filled } from '../../core/reshape.ts'
import { soupOf } from '../../core/settings.ts'
import { isSameMoment, type Moment, revisionOf } from '../../document/timeline.ts'
import { Run } from '../../session/run.ts'
import { watch } from '../../session/watch.ts'
import type { Cell } from '../../view/camera.ts'
import { copyToClipboard, randomSeed } from '../app/actions.ts'
import { App } from '../app/app.ts'
import { type Travel, UNMOVED } from './measures.ts'
import { checkOnBoard, type Reshaping, stepAlone } from './placing.ts'

const cellRect = ({ x, y }: Cell): Rect => rect(x, y, 1, 1)

/** The selected cells. Once they have been moved, they are kept apart from the cells that they cover. */
interface Contents {
  readonly cells: Cells
  readonly covered: Cells
  readonly travel: Travel
}

/** A selection, and with `lifted` what it holds on the board at one revision and generation. */
interface State {
  readonly area: Rect | null
  readonly lifted?: Contents & { readonly area: Rect; readonly moment: Moment }
}

/** The selected rectangle, and what can be done to the cells in it. */
export class Selection {
  /** For browsers that do not let a page read the clipboard. */
  lastCopy = ''
  private readonly state = signal<State>({ area: null })
  /** How the selection stood after each of its own edits, and after undoing it, by the revisions that that goes between. */
  private readonly past = new Map<string, State>()
  /** The board is held still while cells are being moved, and runs on when they are let go. */
  private hasPaused = false

  /** `onRestored` is called when undo or redo has brought a selection back. */
  constructor(
    private readonly app: App,
    onRestored: () => unknown,
  ) {
    watch(
      () => app.session.timeline.origin,
      () => this.past.clear(),
    )
    watch(
      () => revisionOf(app.session.timeline),
      (to, from) => {
        const state = this.past.get(`${from} ${to}`)
        if (!state || !app.drawing.current) return
        this.state.value = state
        onRestored()
      },
    )
  }

  get area(): Rect | null {
    return this.state.value.area
  }

  get travel(): Travel {
    const { area, lifted } = this.state.value
    return lifted?.area === area ? lifted.travel : UNMOVED
  }

  /** The selected cells, once they have been moved. */
  get moved(): Cells | undefined {
    const { area, lifted } = this.state.value
    return lifted?.area === area && isSameMoment(lifted.moment, this.app.session.document)
      ? lifted.cells
      : undefined
  }

  set(area: Rect | null): void {
    if (this.hasPaused) this.app.session.setRunning(true)
    this.hasPaused = false
    this.state.value = { area }
  }

  span(a: Cell, b: Cell): void {
    const area = union(cellRect(a), cellRect(b))
    const { board } = this.app.viewer.stage
    this.set(board ? intersect(area, board) : area)
  }

  holds(cell: Cell): boolean {
    return this.area !== null && contains(this.area, cellRect(cell))
  }

  async peek(): Promise<Cells> {
    const area = this.area!
    return (await this.app.session.query((run) => this.contentsOf(run, area))).cells
  }

  /** Nothing is cut unless it could be copied. */
  async copy(cuts: boolean): Promise<void> {
    const { session, files, notices } = this.app
    const copying = this.edit(this.area!, async ({ cells }) => {
      this.lastCopy = new TextDecoder().decode(
        await files.write({ rule: session.world.rule, cells, grid: null, generation: 0n }, 'rle'),
      )
      return cuts ? {} : null
    })
    const text = copying.then(() => this.lastCopy)
    const message = await copyToClipboard('text/plain', text).then(
      () => 'Copied as RLE, which Golly can paste too.',
      async () => (await text) && 'Copied for this page only: the browser did not allow the clipboard.',
    )
    notices.show(message)
  }

  clear(): Promise<void> {
    return this.edit(this.area!, async () => ({}))
  }

  fill(): Promise<void> {
    const { session, tasks } = this.app
    const area = this.area!
    const centred = centredRect(area.width, area.height)
    const soup = soupOf({
      ...session.settings,
      width: Number(area.width),
      height: Number(area.height),
      patch: 0,
      seed: randomSeed(),
    })
    return this.edit(area, async () => ({
      filling: translate(
        await tasks.runAsJob('Making the soup', (worker) => worker.soupCells(soup)),
        area.x - centred.x,
        area.y - centred.y,
      ),
    }))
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

  /** Puts other cells, such as these turned and moved, in place of those selected. */
  replace(cells: Cells): Promise<void> {
    const [from, to] = [this.area!, measure(cells).bounds!]
    return this.carry(to, () => cells, to.x - from.x, to.y - from.y)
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
  step(): Promise<void> {
    const from = this.area!
    this.pause()
    return this.edit(from, async ({ cells, travel }) => {
      const next = await stepAlone(this.app, cells)
      const { bounds } = measure(next)
      return {
        moved: {
          cells: next,
          area: bounds ? union(from, bounds) : from,
          travel: { ...travel, steps: travel.steps + 1 },
        },
      }
    })
  }

  private pause(): void {
    this.hasPaused ||= this.app.session.running
    this.app.session.setRunning(false)
  }

  /** The rectangle moves at once, so that a second command that is given before this one is done starts from it. */
  private async carry(area: Rect, alter: (cells: Cells) => Cells, dx = 0n, dy = 0n): Promise<void> {
    const from = this.area!
    this.pause()
    this.state.value = { ...this.state.value, area }
    try {
      await this.edit(from, async ({ cells, travel }) => ({
        moved: { cells: alter(cells), area, travel: { ...travel, dx: travel.dx + dx, dy: travel.dy + dy } },
      }))
    } catch (error) {
      if (this.area === area) this.state.value = { ...this.state.value, area: from }
      throw error
    }
  }

  /** Takes the selected cells off the board, and puts down what `decide` gives. With null, it changes nothing. */
  private async edit(
    from: Rect,
    decide: (
      contents: Contents,
    ) => Promise<{ moved?: { cells: Cells; area: Rect; travel: Travel }; filling?: Cells } | null>,
  ): Promise<void> {
    const { session } = this.app
    let finish = (): void => {}
    const editing = session.dispatch(async (run) => {
      const [contents, before, old] = [
        await this.contentsOf(run, from),
        revisionOf(run.timeline),
        this.state.value.lifted,
      ]
      const result = await decide(contents)
      if (!result) return null
      const { moved, filling } = result
      const under =
        moved &&
        overlaid(
          without((await run.read(moved.area)).cells, filled(from)),
          crop(contents.covered, moved.area),
        )
      finish = () => {
        const lifted = moved && { ...moved, covered: under!, moment: session.runner.run.moment }
        const after = revisionOf(session.timeline)
        this.past
          .set(`${after} ${before}`, { area: from, lifted: old })
          .set(`${before} ${after}`, { area: moved?.area ?? from, lifted })
        this.state.value = { area: this.area === from ? (moved?.area ?? from) : this.area, lifted }
      }
      const paints = filling
        ? [filling]
        : [contents.covered, moved ? checkOnBoard(this.app, moved.cells) : NO_CELLS]
      return {
        type: 'edit',
        edits: [
          { kind: 'clear', rect: from },
          ...paints.filter(({ root }) => root).map((cells) => ({ kind: 'paint' as const, cells })),
        ],
      }
    })
    // This has its turn before the next edit, which must find the cells lifted.
    await Promise.all([
      editing,
      session.query(() =>
        editing.then(
          () => finish(),
          () => {},
        ),
      ),
    ])
  }

  private async contentsOf(run: Run, area: Rect): Promise<Contents> {
    const { lifted } = this.state.value
    return lifted?.area === area && isSameMoment(lifted.moment, run.moment)
      ? lifted
      : { cells: (await run.read(area)).cells, covered: NO_CELLS, travel: UNMOVED }
  }
}
