import { type Cells, measure } from '../../core/cells.ts'
import { centreOn } from '../../core/reshape.ts'
import type { Cell } from '../../view/camera.ts'
import type { Floating } from './placing.ts'

/** A mouse that stays still for this long has chosen a place. */
const REST_MS = 250

/** Cells that hover over the board. They follow the mouse, but not when it is only on its way to a button. */
export class Floater implements Floating {
  cells: Cells
  at: Cell
  /** The generations that they have been taken on by. */
  steps = 0
  private rest: Cell
  private movedMs = 0

  constructor({ cells, at }: Floating) {
    this.cells = cells
    this.at = this.rest = at
  }

  /** The cells where they would land. */
  get placed(): Cells {
    return centreOn(this.cells, this.at.x, this.at.y)
  }

  /** Takes their next generation, which must have cells. What has not changed stays where it was. */
  stepTo(next: Cells): void {
    const [from, to] = [this.cells, next].map((cells) => measure(cells).bounds!)
    const [dx, dy] = [
      to.x + to.width / 2n - from.x - from.width / 2n,
      to.y + to.height / 2n - from.y - from.height / 2n,
    ]
    this.moveTo({ x: this.at.x + dx, y: this.at.y + dy })
    this.cells = next
    this.steps++
  }

  /** Puts them somewhere on purpose, as by key or finger. */
  moveTo(cell: Cell): void {
    this.at = this.rest = cell
  }

  /** With no cell, the mouse has left the board, and they go back to where it last rested. */
  follow(cell: Cell | null): void {
    if (performance.now() - this.movedMs > REST_MS) this.rest = this.at
    this.movedMs = performance.now()
    this.at = cell ?? this.rest
  }
}
