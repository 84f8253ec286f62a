import { type Cells, measure } from '../../core/cells.ts'
import { type Rect, rect } from '../../core/rect.ts'
import type { Cell } from '../../view/camera.ts'
import type { App } from '../app/app.ts'
import { svg } from '../kit/dom.ts'
import { createOverlay, outline, placement } from '../kit/overlay.ts'
import { type Silhouette, silhouette } from '../kit/silhouette.ts'

/** Draws the selection, the preview of floating cells, and the cell that the pencil is over. */
export class Marks {
  private readonly selection = svg('path', { class: 'selection' })
  private readonly cursor = svg('path', { class: 'cursor' })
  private readonly backing = svg('path', { class: 'backing' })
  private readonly preview = svg('path', { class: 'preview' })
  private drawn: { cells: Cells; shape: Silhouette } | null = null

  constructor(private readonly app: App) {
    createOverlay(app.board, this.selection, this.backing, this.preview, this.cursor)
  }

  show(selection: Rect | null, floating: Cells | null, cursor: Cell | null): void {
    const { camera } = this.app
    this.selection.setAttribute('d', selection ? outline(camera, selection) : '')
    this.cursor.setAttribute('d', cursor ? outline(camera, rect(cursor.x, cursor.y, 1, 1)) : '')
    // Cells that have only been moved have the same tiles.
    if (floating?.tiles !== this.drawn?.cells.tiles) {
      this.drawn = floating && { cells: floating, shape: silhouette(floating, 384) }
      this.preview.setAttribute('d', this.drawn?.shape.path ?? '')
    }
    const box = floating && measure(floating).bounds
    this.backing.setAttribute('d', box ? outline(camera, box, 2) : '')
    if (box && this.drawn)
      this.preview.setAttribute('transform', placement(camera, box, this.drawn.shape.side))
  }
}
