// HashLife remembers what a square becomes whatever the generation. So where the background alternates, cells are in
// state 2 in odd generations, which tells their neighbours so.
import { type Cells, occupiedRow, TILE } from '../../core/cells.ts'
import { type Edit, type Engine, isSoup, type Snapshot, type Start, type Stats } from '../../core/engine.ts'
import type { Rect } from '../../core/rect.ts'
import { summarisingTree, tableRule } from '../../core/rules/decision-tree.ts'
import type { LifeLikeRule } from '../../core/rules/life-like.ts'
import type { TableRule } from '../../core/rules/table.ts'
import type { Sample } from '../../core/sample.ts'

const ALL = 511

/** The three-state rule that stands in for one whose background alternates. */
export function withParity({ name, table, neighbourhood }: LifeLikeRule): TableRule {
  const shape = { states: 3, neighbourhood }
  const noticed = (state: number, cell: number): number => state && (256 >> cell) | ((state - 1) << 9)
  const tree = summarisingTree(shape, noticed, (state, around) => {
    const seen = around | noticed(state, 4)
    return seen > ALL ? table[ALL & ~seen] : 2 * (1 - table[seen])
  })
  return tableRule({ name: `${name} with parity`, ...shape, tree })
}

/** The same cells, all in state 1 or all in state 2. */
function inState(state: number, cells: Cells): Cells {
  const count = cells.tiles.length / cells.planes / TILE
  const tiles = new Uint32Array(count * state * TILE)
  for (let tile = 1; tile < count; tile++) {
    for (let row = 0; row < TILE; row++)
      tiles[((tile + 1) * state - 1) * TILE + row] = occupiedRow(cells, tile, row)
  }
  return { ...cells, planes: state, tiles }
}

const stateAt = (generation: bigint): number => 1 + Number(generation % 2n)

/** Shows an engine that runs `withParity` as one of two states. */
export class AlternatingEngine implements Engine {
  readonly kind = 'hashlife'
  private generation = 0n

  constructor(private readonly inner: Engine) {}

  async load(start: Start): Promise<void> {
    const generation = isSoup(start) ? 0n : start.generation
    await this.inner.load(
      isSoup(start) ? start : { generation, cells: inState(stateAt(generation), start.cells) },
    )
    this.generation = generation
  }

  write(edit: Edit): Promise<void> {
    return this.inner.write(
      edit.kind === 'paint' ? { ...edit, cells: inState(stateAt(this.generation), edit.cells) } : edit,
    )
  }

  async advance(generations: bigint, budgetMs: number): Promise<bigint> {
    return (this.generation = await this.inner.advance(generations, budgetMs))
  }

  async read(rect?: Rect): Promise<Snapshot> {
    const { generation, cells } = await this.inner.read(rect)
    return { generation, cells: inState(1, cells) }
  }

  stats(): Promise<Stats> {
    return this.inner.stats()
  }

  sample(rect: Rect, level: number, isApproximate?: boolean): Promise<Sample> {
    return this.inner.sample(rect, level, isApproximate)
  }

  dispose(): void {
    this.inner.dispose()
  }
}
