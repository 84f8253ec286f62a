import { highestBit, lowestBit } from '../../core/bits.ts'
import type { Extent } from '../../core/cells.ts'
import { type Pool, RECORD, type Square } from './pool.ts'
import { type Tree, treeRect } from './tree.ts'

/**
 * A square's population, rounded above 2^53. Also fills in its signature, which is a hash of its cells and so
 * does not depend on where the pool keeps it. Its low byte is the lowest state there. Both are remembered, for the square and everything in it.
 */
export function tally(pool: Pool, square: Square, level: number): number {
  const { words, populations, signatures, leaves } = pool
  if (square === 0 || populations[square] > 0) return populations[square]
  const isLeaf = level === leaves.level
  let population = 0
  let signature = 0
  let lowest = isLeaf ? leaves.lowestState(words, square * RECORD, 0, 0, 1 << level) : 255
  for (let i = 0; i < (isLeaf ? RECORD : 4); i++) {
    const word = words[square * RECORD + i]
    population += isLeaf ? leaves.count(word) : tally(pool, word, level - 1)
    signature = Math.imul(signature ^ (isLeaf ? word : signatures[word]), 0x2c1b3c6d)
    signature ^= signature >>> 15
    if (!isLeaf && word !== 0) lowest = Math.min(lowest, signatures[word] & 255)
  }
  signatures[square] = (signature << 8) | lowest
  return (populations[square] = population)
}

function exactPopulation(pool: Pool, tree: Tree): bigint {
  const known = new Map<Square, bigint>()
  const visit = (square: Square, level: number): bigint => {
    const rounded = tally(pool, square, level)
    if (Number.isSafeInteger(rounded)) return BigInt(rounded)
    let population = known.get(square)
    if (population === undefined) {
      population = [0, 1, 2, 3].reduce((sum, q) => sum + visit(pool.child(square, q), level - 1), 0n)
      known.set(square, population)
    }
    return population
  }
  return visit(tree.root, tree.level)
}

/**
 * The first (`end` 0) or last (`end` 1) occupied column or row, counted from the root's corner. Level by level,
 * it keeps only the distinct squares of the outermost occupied strip.
 */
function outermost(pool: Pool, tree: Tree, axis: 'x' | 'y', end: 0 | 1): bigint {
  const [along, across] = axis === 'x' ? [1, 2] : [2, 1]
  const halves = (nodes: Set<Square>, half: number): Set<Square> => {
    const found = new Set<Square>()
    for (const node of nodes)
      found.add(pool.child(node, half * along)).add(pool.child(node, half * along + across))
    found.delete(0)
    return found
  }
  let strip = new Set([tree.root])
  let offset = 0n
  for (let level = tree.level; level > pool.leaves.level; level--) {
    const outer = halves(strip, end)
    offset = 2n * offset + BigInt(outer.size > 0 ? end : 1 - end)
    strip = outer.size > 0 ? outer : halves(strip, 1 - end)
  }
  const side = 1 << pool.leaves.level
  let occupied = 0
  for (const leaf of strip) {
    for (let row = 0; row < side; row++) {
      const cells = pool.leaves.occupiedRow(pool.words, leaf * RECORD, row)
      if (cells !== 0) occupied |= axis === 'x' ? cells : 1 << row
    }
  }
  return BigInt(side) * offset + BigInt(end ? highestBit(occupied) : lowestBit(occupied))
}

export function extentOf(pool: Pool, tree: Tree): Extent {
  if (tree.root === 0) return { population: 0n, bounds: null }
  const corner = treeRect(tree)
  const [left, right] = [outermost(pool, tree, 'x', 0), outermost(pool, tree, 'x', 1)]
  const [top, bottom] = [outermost(pool, tree, 'y', 0), outermost(pool, tree, 'y', 1)]
  const bounds = {
    x: corner.x + left,
    y: corner.y + top,
    width: right - left + 1n,
    height: bottom - top + 1n,
  }
  return { population: exactPopulation(pool, tree), bounds }
}
