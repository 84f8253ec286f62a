import type { Bitmap } from './bitmap.ts'
import { type Cells, TILE, TILE_LEVEL } from './cells.ts'

/** The growing arrays behind a `Cells` tree that is built from the bottom up. */
export class CellStore {
  nodes: Uint32Array = new Uint32Array(64)
  tiles: Uint32Array
  nodeCount = 1
  tileCount = 1

  constructor(
    readonly planes: number,
    expectedTiles = 8,
  ) {
    this.tiles = new Uint32Array((expectedTiles + 1) * planes * TILE)
  }

  /** Copies in a tile of `32 * planes` words and returns its index, or 0 if it is empty. */
  addTile(words: Uint32Array): number {
    let any = 0
    for (let i = 0; i < words.length; i++) any |= words[i]
    if (any === 0) return 0
    const tile = this.blankTile()
    this.tiles.set(words, tile * this.planes * TILE)
    return tile
  }

  /** Adds a node and returns its index, or 0 if it is empty. */
  addNode(nw: number, ne: number, sw: number, se: number): number {
    if ((nw | ne | sw | se) === 0) return 0
    const node = this.blankNode()
    this.nodes[node * 4] = nw
    this.nodes[node * 4 + 1] = ne
    this.nodes[node * 4 + 2] = sw
    this.nodes[node * 4 + 3] = se
    return node
  }

  /** Makes room for a tile, which the caller must not leave empty. May replace `tiles`. */
  blankTile(): number {
    this.tiles = withRoom(this.tiles, (this.tileCount + 1) * this.planes * TILE)
    return this.tileCount++
  }

  /** Makes room for a node, which the caller must not leave empty. May replace `nodes`. */
  blankNode(): number {
    this.nodes = withRoom(this.nodes, (this.nodeCount + 1) * 4)
    return this.nodeCount++
  }

  finish(root: number, level: number, x: bigint, y: bigint): Cells {
    const nodes = trimmed(this.nodes, this.nodeCount * 4)
    const tiles = trimmed(this.tiles, this.tileCount * this.planes * TILE)
    return { x, y, level, root, planes: this.planes, nodes, tiles }
  }
}

function withRoom(array: Uint32Array, length: number): Uint32Array {
  if (length <= array.length) return array
  const larger = new Uint32Array(length * 2)
  larger.set(array)
  return larger
}

function trimmed(array: Uint32Array, length: number): Uint32Array {
  return length === array.length ? array : array.slice(0, length)
}

/** A bitmap's cells, with its top-left cell at (x, y). */
export function fromBitmap(bitmap: Bitmap, x: bigint, y: bigint): Cells {
  const { width, height, planes, stride, words } = bitmap
  const store = new CellStore(planes, stride * Math.ceil(height / TILE))
  const tile = new Uint32Array(planes * TILE)
  const build = (level: number, left: number, top: number): number => {
    if (left >= width || top >= height) return 0
    if (level > TILE_LEVEL) {
      const half = 1 << (level - 1)
      const [nw, ne] = [build(level - 1, left, top), build(level - 1, left + half, top)]
      return store.addNode(
        nw,
        ne,
        build(level - 1, left, top + half),
        build(level - 1, left + half, top + half),
      )
    }
    for (let plane = 0; plane < planes; plane++) {
      const first = (plane * height + top) * stride + (left >> 5)
      for (let row = 0; row < TILE; row++) {
        tile[plane * TILE + row] = top + row < height ? words[first + row * stride] : 0
      }
    }
    return store.addTile(tile)
  }
  const level = Math.max(TILE_LEVEL, Math.ceil(Math.log2(Math.max(width, height))))
  return store.finish(build(level, 0, 0), level, x, y)
}
