// Between `Cells` and HashLife's tree. Shared parts are visited once and stay shared.
import { CellStore } from '../../core/cell-store.ts'
import { type Cells, TILE, TILE_LEVEL } from '../../core/cells.ts'
import { contains, intersect, type Rect } from '../../core/rect.ts'
import { crop } from '../../core/reshape.ts'
import type { Pool, Square } from './pool.ts'
import { checkLevel, type Tree, treeRect } from './tree.ts'

/** The cells, under a root with the same place and size. May throw POOL_FULL. */
export function fromCells(pool: Pool, cells: Cells): Tree {
  checkLevel(cells.level)
  const { nodes, tiles, planes } = cells
  const knownNodes = new Int32Array(nodes.length / 4)
  const knownTiles = new Int32Array(tiles.length / planes / TILE)
  const inTile = (tile: Uint32Array, level: number, x: number, y: number): Square => {
    if (level === pool.leaves.level) {
      pool.leaves.fromTile(tile, x, y, pool.words, pool.draft())
      return pool.finishLeaf()
    }
    const half = 1 << (level - 1)
    const nw = inTile(tile, level - 1, x, y)
    const ne = inTile(tile, level - 1, x + half, y)
    return pool.join(
      nw,
      ne,
      inTile(tile, level - 1, x, y + half),
      inTile(tile, level - 1, x + half, y + half),
    )
  }
  // Two-state leaves drop dying cells, so a part can turn out empty. Known squares are stored plus one.
  const visit = (index: number, level: number): Square => {
    if (index === 0) return 0
    const known = level === TILE_LEVEL ? knownTiles : knownNodes
    if (known[index] === 0) {
      const part = (q: number): Square => visit(nodes[index * 4 + q], level - 1)
      const square =
        level === TILE_LEVEL
          ? inTile(tiles.subarray(index * planes * TILE, (index + 1) * planes * TILE), level, 0, 0)
          : pool.join(part(0), part(1), part(2), part(3))
      known[index] = 1 + square
    }
    return known[index] - 1
  }
  const half = 1n << BigInt(cells.level - 1)
  return {
    root: visit(cells.root, cells.level),
    level: cells.level,
    centreX: cells.x + half,
    centreY: cells.y + half,
  }
}

/** The tree's cells, or those in `window` at a cost that leaves out the rest. */
export function toCells(pool: Pool, tree: Tree, planes: number, window?: Rect): Cells {
  const store = new CellStore(planes)
  const rows = new Uint32Array(planes * TILE)
  const paint = (square: Square, level: number, x: number, y: number): void => {
    if (square === 0) return
    if (level === pool.leaves.level) return pool.leaves.toTile(pool.words, square << 3, rows, x, y)
    const half = 1 << (level - 1)
    for (let q = 0; q < 4; q++)
      paint(pool.child(square, q), level - 1, x + (q & 1) * half, y + (q >> 1) * half)
  }
  const tile = (node: Square): number => {
    rows.fill(0)
    paint(node, TILE_LEVEL, 0, 0)
    return store.addTile(rows)
  }
  const known = new Map<Square, number>()
  const whole = (node: Square, level: number): number => {
    if (node === 0) return 0
    let index = known.get(node)
    if (index === undefined) {
      const part = (q: number): number => whole(pool.child(node, q), level - 1)
      known.set(
        node,
        (index = level === TILE_LEVEL ? tile(node) : store.addNode(part(0), part(1), part(2), part(3))),
      )
    }
    return index
  }
  // A node that straddles the window's edge is taken whole once it is no longer than the window, and cropped afterwards.
  const near = (node: Square, level: number, x: bigint, y: bigint, rect: Rect): number => {
    const side = 1n << BigInt(level)
    const square = { x, y, width: side, height: side }
    if (node === 0 || !intersect(rect, square)) return 0
    if (level === TILE_LEVEL || side <= rect.width || side <= rect.height) return whole(node, level)
    const part = (q: number): number =>
      near(pool.child(node, q), level - 1, q & 1 ? x + side / 2n : x, q & 2 ? y + side / 2n : y, rect)
    return store.addNode(part(0), part(1), part(2), part(3))
  }
  const frame = treeRect(tree)
  const finish = (root: number): Cells => store.finish(root, tree.level, frame.x, frame.y)
  if (!window || contains(window, frame)) return finish(whole(tree.root, tree.level))
  return crop(finish(near(tree.root, tree.level, frame.x, frame.y, window)), window)
}
