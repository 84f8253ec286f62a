import { CellsBuilder } from '../core/cells-builder.ts'
import { type Engine, isSoup, type Start } from '../core/engine.ts'
import { minBig } from '../core/rect.ts'
import { generationsToSparks, sparkCells, type Sparks } from '../core/sparks.ts'
import { TwinEngine, type TwinSnapshot } from './twin/twin-engine.ts'

/** An engine on which sparks may fall. A finite board takes them between its own steps, and any other as edits. */
export class SparkingEngine extends TwinEngine {
  sparks: Sparks | undefined
  private generation = 0n

  constructor(
    own: Engine,
    create: () => Promise<Engine>,
    private readonly isFinite: boolean,
  ) {
    super(own, create)
  }

  override async load(start: Start | TwinSnapshot): Promise<void> {
    await super.load(start)
    this.generation = isSoup(start) ? 0n : start.generation
  }

  override async advance(generations: bigint, budgetMs: number): Promise<bigint> {
    const { sparks, generation: from } = this
    if (!sparks || this.isFinite)
      return (this.generation = await super.advance(generations, budgetMs, sparks))
    const wait = BigInt(generationsToSparks(from))
    this.generation = await super.advance(minBig(generations, wait), budgetMs)
    if (this.generation === from + wait) {
      const [cells, builder] = [sparkCells(sparks, this.generation, sparks.rect), new CellsBuilder()]
      for (let i = 0; i < cells.length; i += 2) builder.add(cells[i], cells[i + 1])
      if (cells.length > 0)
        await this.write({ kind: 'paint', cells: builder.finish(sparks.rect.x, sparks.rect.y) })
    }
    return this.generation
  }
}
