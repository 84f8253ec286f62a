import { planeBits, planesFor } from './bitmap.ts'
import { spanMask } from './bits.ts'
import { CellStore } from './cell-store.ts'
import { type Cells, TILE, TILE_LEVEL } from './cells.ts'

/** Collects cells in any order into a `Cells` tree. Coordinates must lie within ±2^50. */
export class CellsBuilder {
  private readonly store: CellStore
  private root = 0
  private level = TILE_LEVEL
  /** The root's corner and side, and the tile used last, all in tiles. */
  private left = 0
  private top = 0
  private side = 1
  private lastColumn = NaN
  private lastRow = NaN
  private lastTile = 0

  constructor(states = 2) {
    this.store = new CellStore(planesFor(states))
  }

  /** The memory taken by the cells so far. */
  get bytes(): number {
    return (this.store.tileCount * this.store.planes * TILE + this.store.nodeCount * 4) * 4
  }

  /** Sets `length` cells from (x, y) rightwards. A cell must not be given two different states. */
  add(x: number, y: number, length = 1, state = 1): void {
    if (state === 0 || length <= 0) return
    const row = Math.floor(y / TILE)
    for (let column = Math.floor(x / TILE); column * TILE < x + length; column++) {
      const tile =
        column === this.lastColumn && row === this.lastRow ? this.lastTile : this.tileAt(column, row)
      const mask = spanMask(x - column * TILE, x + length - column * TILE)
      let at = tile * this.store.planes * TILE + (y - row * TILE)
      for (let bits = planeBits(state); bits !== 0; bits >>= 1, at += TILE) {
        if (bits & 1) this.store.tiles[at] |= mask
      }
    }
  }

  /** The cells, with the builder's (0, 0) placed at (x, y). */
  finish(x = 0n, y = 0n): Cells {
    return this.store.finish(this.root, this.level, x + BigInt(this.left * TILE), y + BigInt(this.top * TILE))
  }

  private tileAt(column: number, row: number): number {
    const { store } = this
    if (this.root === 0) [this.root, this.left, this.top] = [store.blankTile(), column, row]
    this.reach(column, row)
    let index = this.root
    let x = column - this.left
    let y = row - this.top
    for (let half = this.side / 2; half >= 1; half /= 2) {
      const slot = index * 4 + (x >= half ? 1 : 0) + (y >= half ? 2 : 0)
      if (x >= half) x -= half
      if (y >= half) y -= half
      index = store.nodes[slot]
      if (index === 0) {
        index = half === 1 ? store.blankTile() : store.blankNode()
        store.nodes[slot] = index
      }
    }
    this.lastColumn = column
    this.lastRow = row
    return (this.lastTile = index)
  }

  /** Doubles the root towards a tile until it covers it. */
  private reach(column: number, row: number): void {
    while (
      column < this.left ||
      row < this.top ||
      column >= this.left + this.side ||
      row >= this.top + this.side
    ) {
      const [west, north] = [column < this.left, row < this.top]
      const parent = this.store.blankNode()
      this.store.nodes[parent * 4 + (west ? 1 : 0) + (north ? 2 : 0)] = this.root
      if (west) this.left -= this.side
      if (north) this.top -= this.side
      this.root = parent
      this.side *= 2
      this.level++
    }
  }
}

/** Cells in one state from a list of [x, y] pairs. */
export function fromPoints(points: Iterable<readonly [number, number]>, state = 1): Cells {
  const builder = new CellsBuilder(state + 1)
  for (const [x, y] of points) builder.add(x, y, 1, state)
  return builder.finish()
}
