// The whole board as one square, and the ways to resize and edit it. All of them may throw POOL_FULL.
import { TILE_LEVEL } from '../../core/cells.ts'
import { CapacityError } from '../../core/errors.ts'
import { contains, type Rect } from '../../core/rect.ts'
import { type Pool, RECORD, type Square } from './pool.ts'

/** The tallest tree, which keeps the recursion well within the call stack. */
export const MAX_LEVEL = 1024

export interface Tree {
  /** A node, never a leaf. */
  readonly root: Square
  readonly level: number
  /** The top-left cell of the root's south-east quadrant. It stays put, so that squares keep lining up with remembered ones. */
  readonly centreX: bigint
  readonly centreY: bigint
}

export const EMPTY_TREE: Tree = { root: 0, level: TILE_LEVEL, centreX: 0n, centreY: 0n }

export function checkLevel(level: number): void {
  if (level > MAX_LEVEL)
    throw new CapacityError(`The pattern is too wide: HashLife's plane is 2^${MAX_LEVEL} cells across.`)
}

export function treeRect({ level, centreX, centreY }: Tree): Rect {
  const half = 1n << BigInt(level - 1)
  return { x: centreX - half, y: centreY - half, width: 2n * half, height: 2n * half }
}

/** The same cells in the middle of a root at `level`, which is no smaller than the tree's. */
export function padded(pool: Pool, tree: Tree, level: number): Tree {
  checkLevel(level)
  let { root } = tree
  for (let at = tree.level; at < level; at++) {
    root = pool.join(
      pool.join(0, 0, 0, pool.child(root, 0)),
      pool.join(0, 0, pool.child(root, 1), 0),
      pool.join(0, pool.child(root, 2), 0, 0),
      pool.join(pool.child(root, 3), 0, 0, 0),
    )
  }
  return { ...tree, root, level }
}

export function paddedToCover(pool: Pool, tree: Tree, rect: Rect): Tree {
  let { level } = tree
  while (level <= MAX_LEVEL && !contains(treeRect({ ...tree, level }), rect)) level++
  return padded(pool, tree, level)
}

/** The same cells under the smallest root that has the same centre. */
export function trimmed(pool: Pool, tree: Tree): Tree {
  let { root, level } = tree
  for (; level > TILE_LEVEL; level--) {
    const [nw, ne, sw, se] = [0, 1, 2, 3].map((quadrant) => pool.child(root, quadrant))
    const reachesRim = (node: Square, quadrant: number): boolean =>
      [0, 1, 2, 3].some((part) => part !== 3 - quadrant && pool.child(node, part) !== 0)
    if ([nw, ne, sw, se].some(reachesRim)) break
    root = pool.middle(nw, ne, sw, se, level - 1)
  }
  return { ...tree, root, level }
}

/** Adds the cells of `patch` to a square of the same level, or removes them. Each distinct pair is visited once. */
export function overlay(pool: Pool, square: Square, patch: Square, level: number, adds: boolean): Square {
  const known = new Map<number, Square>()
  const visit = (a: Square, b: Square, at: number): Square => {
    if (b === 0) return a
    if (a === 0 || a === b) return adds ? b : 0
    if (at === pool.leaves.level) {
      const { words } = pool
      for (let i = 0, to = pool.draft(); i < RECORD; i++) {
        const added = words[b * RECORD + i]
        words[to + i] = (words[a * RECORD + i] & ~pool.leaves.occupiedBits(added)) | (adds ? added : 0)
      }
      return pool.finishLeaf()
    }
    const key = a * pool.capacity + b
    let result = known.get(key)
    if (result === undefined) {
      const quadrant = (q: number): Square => visit(pool.child(a, q), pool.child(b, q), at - 1)
      known.set(key, (result = pool.join(quadrant(0), quadrant(1), quadrant(2), quadrant(3))))
    }
    return result
  }
  return visit(square, patch, level)
}
