import { popcount, spanMask } from '../../core/bits.ts'
import { TILE } from '../../core/cells.ts'
import { type Grid, wrap } from '../../core/grid.ts'
import type { LifeLikeRule } from '../../core/rules/life-like.ts'
import {
  AGE_WORDS,
  liveWord,
  RESULT_WORDS,
  type TileKernel,
  tileKernel,
} from '../../engines/cpu/tile-kernel.ts'
import { isInside } from './cover.ts'
import type { Tiles } from './tiles.ts'

/** For a tile on the rim, each cell beyond the edge: its bit in the kernel's words, and the cell that stands there. */
type Seam = { bit: number; x: number; y: number }[]

/**
 * Steps `Tiles` with the CPU engine's kernel. Unlike an engine it is synchronous, and its cost follows the activity
 * and not the area: a tile sleeps while its surroundings are as they were two generations ago. So a glider can be
 * followed round a torus of ash, or far out on the plane, for a few microseconds a generation.
 */
export class Simulation {
  readonly tiles: Tiles
  generation = 0
  /** The tiles stepped so far, as a measure of cost. */
  work = 0
  /** The tiles that differ from two generations ago. */
  changed: number[] = []
  private readonly kernel: TileKernel
  private readonly seams = new Map<number, Seam>()
  private back: Int32Array
  private awake: number[] = []
  /** For each tile, the last generation it was woken in. */
  private readonly wokenAt: number[] = []
  /** Running totals, for even and for odd generations. */
  private readonly bitCounts = [0, 0]
  private readonly digests = [0, 0]

  /** `start` is left as it is. */
  constructor(
    readonly rule: LifeLikeRule,
    start: Tiles,
  ) {
    const tiles = (this.tiles = start.clone())
    this.kernel = tileKernel(rule)
    this.back = new Int32Array(tiles.words.length)
    for (let tile = 1; tile < start.count; tile++) {
      let reach = 0
      for (let at = tile * tiles.size; at < (tile + 1) * tiles.size; at++) {
        if (start.words[at] === 0) continue
        reach |= reachOf(start.words[at], at & 31)
        this.tally(0, at, 0, start.words[at])
      }
      this.wakeNeighbours(tile, reach)
    }
  }

  /** See `Tiles.bitCount`. */
  get population(): number {
    return this.bitCounts[this.generation & 1]
  }

  /** A number that is the same whenever the board is, and seldom otherwise. */
  get digest(): number {
    return (this.digests[this.generation & 1] >>> 0) + (this.population % 2 ** 20) * 2 ** 32
  }

  /** Whether the board has nothing left to do but repeat its last two generations. */
  get asleep(): boolean {
    return this.awake.length === 0
  }

  advance(generations: number): this {
    const end = this.generation + generations
    while (this.generation < end) {
      this.step()
      if (this.asleep) this.generation = end - ((end - this.generation) % 2)
    }
    return this
  }

  step(): void {
    const { tiles, awake } = this
    if (this.back.length < tiles.words.length) {
      const larger = new Int32Array(tiles.words.length)
      larger.set(this.back)
      this.back = larger
    }
    this.generation++
    this.work += awake.length
    this.awake = []
    this.changed = []
    const reaches: number[] = []
    for (const tile of awake) {
      const reach = this.stepTile(tile)
      if (reach === 0) continue
      this.changed.push(tile)
      reaches.push(reach)
    }
    ;[tiles.words, this.back] = [this.back, tiles.words]
    this.changed.forEach((tile, i) => this.wakeNeighbours(tile, reaches[i]))
    // Generation 0 did not come from the empty buffer before it, so no tile may sleep on it.
    if (this.generation === 1) for (const tile of awake) this.wake(tiles.columns[tile], tiles.rows[tile])
  }

  /** Writes a tile's next generation to `back`, and returns the `reachOf` its changes. */
  private stepTile(tile: number): number {
    const { tiles, back } = this
    const { grid, size } = tiles
    this.gather(tile)
    this.kernel.step()
    const after = this.kernel.words
    const columnMask = grid ? spanMask(0, grid.width - tiles.columns[tile] * TILE) : -1
    const rowCount = grid ? grid.height - tiles.rows[tile] * TILE : TILE
    let reach = 0
    for (let i = 0, at = tile * size; i < size; i++, at++) {
      const row = i & 31
      const word = row < rowCount ? after[RESULT_WORDS + i] & columnMask : 0
      if (word === back[at]) continue
      reach |= reachOf(word ^ back[at], row)
      this.tally(this.generation & 1, at, back[at], word)
      back[at] = word
    }
    return reach
  }

  private gather(tile: number): void {
    const { tiles } = this
    const { words, size } = tiles
    const before = this.kernel.words
    for (let side = -1; side <= 1; side++) {
      const [column, row] = [tiles.columns[tile] + side, tiles.rows[tile]]
      const first = tiles.find(column, row) * size
      const top = liveWord(side, 0)
      for (let y = 0; y < TILE; y++) before[top + y] = words[first + y]
      before[top - 1] = words[tiles.find(column, row - 1) * size + TILE - 1]
      before[top + TILE] = words[tiles.find(column, row + 1) * size]
    }
    for (let i = TILE; i < size; i++) {
      before[AGE_WORDS + i - TILE] = words[tile * size + i]
    }
    for (const { bit, x, y } of this.seamOf(tile)) if (tiles.has(x, y)) before[bit >> 5] |= 1 << bit
  }

  private tally(parity: number, at: number, old: number, word: number): void {
    const change = (word ^ (word >>> 15)) - (old ^ (old >>> 15))
    const salt = Math.imul(at, 0x9e3779b1)
    this.bitCounts[parity] += popcount(word) - popcount(old)
    this.digests[parity] = (this.digests[parity] + Math.imul(change, (salt ^ (salt >>> 13)) | 1)) | 0
  }

  private wakeNeighbours(tile: number, reach: number): void {
    const { columns, rows } = this.tiles
    for (let i = 0; i < 9; i++) {
      if ((reach >> i) & 1) this.wake(columns[tile] + (i % 3) - 1, rows[tile] + Math.floor(i / 3) - 1)
    }
    for (const { x, y } of this.seamOf(tile)) this.wake(x >> 5, y >> 5)
  }

  private wake(column: number, row: number): void {
    if (!isInside(this.tiles.grid, column * TILE, row * TILE)) return
    const tile = this.tiles.ensure(column, row)
    while (this.wokenAt.length <= tile) this.wokenAt.push(-1)
    if (this.wokenAt[tile] === this.generation) return
    this.wokenAt[tile] = this.generation
    this.awake.push(tile)
  }

  private seamOf(tile: number): Seam {
    const { grid, columns, rows } = this.tiles
    const [left, top] = [columns[tile] * TILE, rows[tile] * TILE]
    if (!grid || (left > 0 && top > 0 && isInside(grid, left + TILE, top + TILE))) return NO_SEAM
    let seam = this.seams.get(tile)
    if (!seam) this.seams.set(tile, (seam = listSeam(grid, left, top)))
    return seam
  }
}

const NO_SEAM: Seam = []

/** The tiles that can see some bits of a row, as a bit for each of the 3×3 tiles around, in reading order. */
function reachOf(bits: number, row: number): number {
  const across = (bits & 1) | 2 | ((bits >>> 31) << 2)
  return (across << 3) | (row === 0 ? across : 0) | (row === TILE - 1 ? across << 6 : 0)
}

function listSeam(grid: Grid, left: number, top: number): Seam {
  const seam: Seam = []
  for (let y = top - 1; y <= Math.min(top + TILE, grid.height); y++) {
    for (let x = left - 1; x <= Math.min(left + TILE, grid.width); x++) {
      const cell = isInside(grid, x, y) ? null : wrap(grid, x, y)
      if (cell) seam.push({ bit: liveWord((x - left) >> 5, y - top) * 32 + (x & 31), x: cell[0], y: cell[1] })
    }
  }
  return seam
}
