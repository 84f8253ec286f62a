import { borderPlaces, type Grid, wrap } from '../../../core/grid.ts'
import type { TableRule } from '../../../core/rules/table.ts'
import { ByteBoard, type ByteCells } from './byte-board.ts'
import { walkerFor, type Walker } from './walker.ts'

const BLOCK = 16

/** A rule table's board. A block sleeps while it and the blocks around it are as they were two generations ago. */
export class TableBoard extends ByteBoard {
  private readonly walk: Walker
  private readonly columns: number
  /** For each place just outside the board, its index and that of the cell that stands there, or -1. */
  private readonly border: Int32Array
  private sides: ByteCells[]
  /** Whether each block has changed, with a spare one all round. The spare ones of a board that wraps always have. */
  private changes: Uint8Array[]
  private fullSteps = 0

  constructor(rule: TableRule, grid: Grid) {
    super(rule, grid)
    const stride = 32 * Math.ceil(grid.width / 32) + 4
    const origin = stride + 4
    const indexOf = (cell: number[] | null): number => (cell ? origin + cell[1] * stride + cell[0] : -1)
    this.walk = walkerFor(rule.tree, stride)
    this.columns = Math.ceil(grid.width / BLOCK) + 2
    this.border = Int32Array.from(
      borderPlaces(grid).flatMap(([x, y]) => [[x, y], wrap(grid, x, y)].map(indexOf)),
    )
    this.sides = [0, 1].map(() => ({ bytes: new Uint8Array((grid.height + 2) * stride + 8), origin, stride }))
    const blocks = this.columns * (Math.ceil(grid.height / BLOCK) + 2)
    this.changes = [0, 1].map(() => new Uint8Array(blocks).fill(grid.edges === 'dead' ? 0 : 1))
  }

  protected get current(): ByteCells {
    return this.sides[0]
  }

  protected stepBytes(isEdited: boolean): void {
    const { grid, columns, border, walk } = this
    const [[{ bytes, origin, stride }, next], [before, after]] = [this.sides, this.changes]
    for (let i = 0; i < border.length; i += 2) bytes[border[i]] = border[i + 1] < 0 ? 0 : bytes[border[i + 1]]
    this.fullSteps = isEdited ? 2 : Math.max(0, this.fullSteps - 1)
    const stirs = (block: number): number => before[block - 1] | before[block] | before[block + 1]
    for (let top = 0, row = columns; top < grid.height; top += BLOCK, row += columns) {
      for (let left = 0, block = row + 1; left < grid.width; left += BLOCK, block++) {
        const isAwake = this.fullSteps | stirs(block - columns) | stirs(block) | stirs(block + columns)
        const width = Math.min(BLOCK, grid.width - left)
        const height = Math.min(BLOCK, grid.height - top)
        after[block] = isAwake && Number(walk(bytes, next.bytes, origin + top * stride + left, width, height))
      }
    }
    this.sides = this.sides.toReversed()
    this.changes = this.changes.toReversed()
  }
}
