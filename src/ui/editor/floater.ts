import type { Cells } from '../../core/cells.ts'
import type { Cell } from '../../view/camera.ts'
import type { Floating } from './placing.ts'

/** A mouse that stays still for this long has chosen a place. */
const REST_MS = 250

/** Cells that hover over the board. They follow the mouse, but not when it is only on its way to a button. */
export class Floater implements Floating {
  cells: Cells
  at: Cell
  private rest: Cell
  private movedMs = 0

  constructor({ cells, at }: Floating) {
    this.cells = cells
    this.at = this.rest = at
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
