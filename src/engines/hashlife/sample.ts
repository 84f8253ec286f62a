import { lowestBit, popcount } from '../../core/bits.ts'
import { CapacityError } from '../../core/errors.ts'
import { formatCount } from '../../core/numbers.ts'
import type { Rect } from '../../core/rect.ts'
import type { Rule } from '../../core/rule.ts'
import { blocksOver, coverage, type Sample, shade, shadedStates } from '../../core/sample.ts'
import { tally } from './extent.ts'
import { type Pool, RECORD, type Square } from './pool.ts'
import type { Tree } from './tree.ts'

const MAX_BLOCKS = 2 ** 26
/** A square this many blocks across is painted once, and copied wherever else it appears. */
const STAMP_SIDE = 32

/** A texel's bytes as one little-endian word. */
function texel(covered: number, signature: number, shaded: number): number {
  return covered | ((1 + ((signature >>> 8) % 255)) << 8) | (shaded << 16)
}

/** The picture of `rect`, in blocks that line up with the tree's squares. */
export function sampleTree(
  pool: Pool,
  tree: Tree,
  rule: Rule,
  rect: Rect,
  level: number,
): Omit<Sample, 'generation'> {
  const { centreX, centreY } = tree
  const { covered, width, height } = blocksOver({ ...rect, x: rect.x - centreX, y: rect.y - centreY }, level)
  if (width * height > MAX_BLOCKS) {
    throw new CapacityError(`The picture is too large: the limit is ${formatCount(MAX_BLOCKS)} pixels.`)
  }
  const painter = new Painter(pool, level, width, height, shadedStates(rule, level))
  const side = 1n << BigInt(tree.level - 1)
  for (let q = 0; q < 4; q++) {
    const [x, y] = [(q & 1 ? 0n : -side) - covered.x, (q & 2 ? 0n : -side) - covered.y]
    painter.paintFar(pool.child(tree.root, q), tree.level - 1, x, y)
  }
  const texels = new Uint8Array(painter.texels.buffer)
  return { x: covered.x + centreX, y: covered.y + centreY, level, width, height, texels }
}

/** Paints squares into texels. It never descends below a block, or into what is empty or out of sight. */
class Painter {
  readonly texels: Int32Array
  private readonly blockCells: number
  /** Where each stamp was first painted. */
  private readonly stamps = new Map<Square, number>()
  /** The coverage of a block smaller than a leaf, by its population. */
  private readonly coverages: Uint8Array
  private readonly shades: Uint8Array

  constructor(
    private readonly pool: Pool,
    private readonly blockLevel: number,
    private readonly width: number,
    private readonly height: number,
    states: number,
  ) {
    this.shades = Uint8Array.from({ length: 256 }, (_, state) => (state < states ? shade(state, states) : 0))
    this.texels = new Int32Array(width * height)
    this.blockCells = 4 ** blockLevel
    this.coverages = Uint8Array.from({ length: 65 }, (_, population) =>
      coverage(population / this.blockCells),
    )
  }

  /** Walks the top of the tree, where places need bigints. (x, y) is in cells. */
  paintFar(square: Square, level: number, x: bigint, y: bigint): void {
    const [side, shift] = [1n << BigInt(level), BigInt(this.blockLevel)]
    const [column, row] = [x >> shift, y >> shift]
    if (square === 0 || column >= this.width || row >= this.height || x + side <= 0n || y + side <= 0n) return
    if (level <= this.blockLevel + 24) {
      tally(this.pool, square, level)
      return this.paint(square, level, 2 ** Math.max(0, level - this.blockLevel), Number(column), Number(row))
    }
    for (let q = 0; q < 4; q++) {
      this.paintFar(
        this.pool.child(square, q),
        level - 1,
        q & 1 ? x + side / 2n : x,
        q & 2 ? y + side / 2n : y,
      )
    }
  }

  /** `side` and (x, y) are in blocks. */
  private paint(square: Square, level: number, side: number, x: number, y: number): void {
    const { pool, texels, width, height } = this
    if (square === 0 || x >= width || y >= height || x + side <= 0 || y + side <= 0) return
    const at = y * width + x
    if (side === 1) {
      // At least 1 even where the share is too small for a double.
      const covered = coverage(pool.populations[square] / this.blockCells) || 1
      texels[at] = texel(covered, pool.signatures[square], this.shades[pool.signatures[square] & 255])
      return
    }
    if (level === pool.leaves.level) return this.paintLeaf(square, side, x, y)
    if (side === STAMP_SIDE && x >= 0 && y >= 0 && x + side <= width && y + side <= height) {
      const first = this.stamps.get(square)
      if (first !== undefined) {
        for (let row = 0; row < side * width; row += width)
          texels.copyWithin(at + row, first + row, first + row + side)
        return
      }
      this.stamps.set(square, at)
    }
    const half = side >> 1
    const node = square * RECORD
    this.paint(pool.words[node], level - 1, half, x, y)
    this.paint(pool.words[node + 1], level - 1, half, x + half, y)
    this.paint(pool.words[node + 2], level - 1, half, x, y + half)
    this.paint(pool.words[node + 3], level - 1, half, x + half, y + half)
  }

  private paintLeaf(leaf: Square, side: number, x: number, y: number): void {
    const { pool, texels, width, blockLevel, coverages } = this
    const [{ words, leaves }, at] = [pool, leaf * RECORD]
    const cells = 1 << blockLevel
    const blockMask = (1 << cells) - 1
    const inSight =
      ((1 << (Math.min(side, width - x) << blockLevel)) - 1) & (-1 << (Math.max(0, -x) << blockLevel))
    for (let row = Math.max(0, -y); row < Math.min(side, this.height - y); row++) {
      const top = row << blockLevel
      let occupied = 0
      for (let i = 0; i < cells; i++) occupied |= leaves.occupiedRow(words, at, top + i) & inSight
      while (occupied !== 0) {
        const left = lowestBit(occupied) & -cells
        occupied &= ~(blockMask << left)
        let population = 1
        let signature = 0
        if (blockLevel > 0) {
          population = 0
          for (let i = 0; i < cells; i++) {
            const bits = (leaves.occupiedRow(words, at, top + i) >>> left) & blockMask
            population += popcount(bits)
            signature = Math.imul(signature ^ bits, 0x2c1b3c6d)
          }
        }
        const shaded = this.shades[leaves.lowestState(words, at, left, top, cells)]
        texels[(y + row) * width + x + (left >> blockLevel)] = texel(coverages[population], signature, shaded)
      }
    }
  }
}
