import type { Grid } from '../../../core/grid.ts'
import type { LargerRule } from '../../../core/rules/larger.ts'
import { type Counting, countingFor } from '../../logic/corners.ts'
import { perRule } from '../../logic/per-rule.ts'
import { allocate } from '../memory.ts'
import { ByteBoard, type ByteCells } from './byte-board.ts'
import { type LargerKernel, largerModule, sumBytes } from './larger-kernel.ts'

const compile = perRule(async (rule: LargerRule) => {
  const counting = countingFor(rule)
  return { counting, module: await WebAssembly.compile(largerModule(rule, counting)) }
})

const roundUp = (value: number, unit: number): number => Math.ceil(value / unit) * unit

/**
 * Addresses and sizes in bytes. The cells have a border as wide as the range. Only the rows of sums that the row being
 * stepped can reach are kept, in a ring, and a row is summed before it is stepped. So the cells are stepped in place.
 */
interface Layout {
  readonly cells: number
  readonly left: number
  readonly stride: number
  readonly ring: number
  readonly ringRows: number
  readonly counts: number
}

export async function createLargerBoard(rule: LargerRule, grid: Grid): Promise<ByteBoard> {
  const { counting, module } = await compile(rule)
  const left = roundUp(counting.margin, 16)
  const stride = left + roundUp(grid.width, 32) + roundUp(rule.range, 16)
  const ringRows = counting.margin + rule.range + 1
  const [cellBytes, rowBytes] = [stride * (grid.height + 2 * rule.range), stride * sumBytes(rule)]
  const { memory, base } = allocate(cellBytes + (ringRows + 1) * rowBytes, false)
  const { exports } = await WebAssembly.instantiate(module, { env: { memory } })
  const ring = base + cellBytes
  const layout = { cells: base, left, stride, ring, ringRows, counts: ring + ringRows * rowBytes }
  return new LargerBoard(rule, grid, counting, exports as unknown as LargerKernel, memory, layout)
}

class LargerBoard extends ByteBoard {
  protected readonly current: ByteCells
  /** The address of the sums for each row, from `margin` rows above the board. */
  private readonly sumRows: Int32Array
  /** For each corner, an index into `sumRows` and the bytes along that row, both for the top-left cell. */
  private readonly corners: Int32Array

  constructor(
    rule: LargerRule,
    grid: Grid,
    private readonly counting: Counting,
    private readonly kernel: LargerKernel,
    { buffer }: WebAssembly.Memory,
    private readonly layout: Layout,
  ) {
    super(rule, grid)
    const { cells, left, stride, ring, ringRows } = layout
    this.current = { bytes: new Uint8Array(buffer), origin: cells + rule.range * stride + left, stride }
    this.sumRows = Int32Array.from(
      { length: counting.margin + grid.height + rule.range },
      (_, row) => ring + (row % ringRows) * stride * sumBytes(rule),
    )
    this.corners = Int32Array.from(
      counting.corners.flatMap(([x, y]) => [counting.margin + y, (left + x) * sumBytes(rule)]),
    )
  }

  /** Whatever the ring held before is in the sums of every row alike, and so drops out of the counts. */
  protected stepBytes(_isEdited: boolean, parity: number): void {
    const { sum, gather, [parity ? 'decideOdd' : 'decideEven']: decide } = this.kernel
    const { sumRows, corners, counting } = this
    const { left, stride, counts } = this.layout
    const [{ range }, { origin }, groups] = [this.rule, this.current, Math.ceil(this.grid.width / 16)]
    const at = (y: number, i: number): number => sumRows[y + corners[i]] + corners[i + 1]
    this.fillBorder()
    for (let y = -2 * range; y < this.grid.height; y++) {
      const newest = counting.margin + y + range
      sum(
        stride >> 4,
        origin + (y + range) * stride - left,
        sumRows[newest - counting.stride],
        sumRows[newest],
      )
      if (y < 0) continue
      for (let i = 8; i < corners.length; i += 8)
        gather(groups, counts, at(y, i), at(y, i + 2), at(y, i + 4), at(y, i + 6))
      decide(groups, counts, origin + y * stride, at(y, 0), at(y, 2), at(y, 4), at(y, 6))
    }
  }

  private fillBorder(): void {
    const [{ bytes, origin, stride }, { width, height, edges }, { range }] = [
      this.current,
      this.grid,
      this.rule,
    ]
    const end = origin + height * stride
    for (let row = origin; row < end; row += stride) {
      // The kernel writes whole groups, and so some cells beyond the right edge.
      if (edges === 'dead') bytes.fill(0, row + width, row + roundUp(width, 16))
      for (let x = 0; x < range && edges === 'torus'; x++) {
        bytes[row - 1 - x] = bytes[row + width - 1 - x]
        bytes[row + width + x] = bytes[row + x]
      }
    }
    if (edges === 'dead') return
    const [top, bottom, border] = [origin - this.layout.left, end - this.layout.left, range * stride]
    bytes.copyWithin(top - border, bottom - border, bottom).copyWithin(bottom, top, top + border)
  }
}
