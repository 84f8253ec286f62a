import { type Cells, translate } from '../../core/cells.ts'
import { centredRect, contains, intersect, type Rect, rect, union } from '../../core/rect.ts'
import { Signal } from '../../core/signal.ts'
import { soupCells } from '../../core/soup.ts'
import type { Cell } from '../../view/camera.ts'
import { copyToClipboard, randomSeed } from '../shell/actions.ts'
import type { App } from '../shell/app.ts'
import { checkOnBoard, type Reshaping } from './placing.ts'

const cellRect = ({ x, y }: Cell): Rect => rect(x, y, 1, 1)

/** The selected rectangle, and what can be done to the cells in it. */
export class Selection {
  readonly changed = new Signal()
  area: Rect | null = null
  /** For browsers that do not let a page read the clipboard. */
  lastCopy = ''
  private readonly app: App

  constructor(app: App) {
    this.app = app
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

  async copy(cuts: boolean): Promise<void> {
    const { player, notices } = this.app
    const text = player.read(this.area!).then(async ({ pattern: { rule, cells } }) => {
      const rle = await player.files.write({ rule, cells, grid: null, generation: 0n }, 'rle')
      return (this.lastCopy = new TextDecoder().decode(rle))
    })
    // Queued straight after the read, so that a running board cannot step in between.
    const clearing = cuts && this.clear()
    const copying = copyToClipboard('text/plain', text).then(
      () => 'Copied as RLE, which Golly can paste too.',
      async () => (await text) && 'Copied for this page only: the browser did not allow the clipboard.',
    )
    const [message] = await Promise.all([copying, clearing])
    notices.show(message)
  }

  clear(): Promise<void> {
    return this.app.player.edit([{ kind: 'clear', rect: this.area! }])
  }

  fill(): Promise<void> {
    const { player } = this.app
    const { density, symmetry } = player.state.settings
    const area = this.area!
    const [width, height] = [Number(area.width), Number(area.height)]
    const soup = soupCells({ width, height, seed: randomSeed(), density, symmetry })
    const centred = centredRect(width, height)
    return player.edit([
      { kind: 'clear', rect: area },
      { kind: 'paint', cells: translate(soup, area.x - centred.x, area.y - centred.y) },
    ])
  }

  move(dx: bigint, dy: bigint): Promise<void> {
    const from = this.area!
    return this.carry({ ...from, x: from.x + dx, y: from.y + dy }, (cells) => translate(cells, dx, dy))
  }

  /** Rotates or flips in place. `turns` says that width and height change places. */
  reshape(alter: Reshaping, turns: boolean): Promise<void> {
    const from = this.area!
    // Rounding towards zero makes four turns come back to the same place.
    const shift = turns ? (from.width - from.height) / 2n : 0n
    const to = turns ? rect(from.x + shift, from.y - shift, from.height, from.width) : from
    return this.carry(to, (cells) => translate(alter(cells, from), shift, -shift))
  }

  /** The rectangle moves at once, so that a second command that is given before this one is done starts from it. */
  private async carry(to: Rect, alter: (cells: Cells) => Cells): Promise<void> {
    const from = this.area!
    this.set(to)
    try {
      let cells: Cells | undefined
      await this.app.player.editWith(async (board) => {
        cells ??= checkOnBoard(this.app, alter(await board.read(from)))
        await board.write({ kind: 'clear', rect: from }, { kind: 'paint', cells })
      })
    } catch (error) {
      if (this.area === to) this.set(from)
      throw error
    }
  }
}
