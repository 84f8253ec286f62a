import type { LifeLikeRule } from '../../core/rules/life-like.ts'
import { Simulation } from './simulation.ts'
import type { Tiles } from './tiles.ts'

/** Every cell that is live at some time from now on. */
export class Envelope {
  private readonly cells: Tiles
  private future?: Simulation

  constructor(
    private readonly rule: LifeLikeRule,
    board: Tiles,
  ) {
    this.cells = board.clone()
  }

  /** A copy of the envelope up to a generation, which must not be earlier than the last one asked for. */
  until(generation: number): Tiles {
    const { cells } = this
    while ((this.future?.generation ?? 0) < generation) {
      const future = (this.future ??= new Simulation(this.rule, cells))
      future.step()
      for (const tile of future.changed) cells.addTile(future.tiles, tile)
    }
    return cells.clone()
  }
}
