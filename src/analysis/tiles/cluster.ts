import { lowestBit, popcount, spanMask } from '../../core/bits.ts'
import { TILE } from '../../core/cells.ts'
import { fold, isInside } from './cover.ts'
import type { Points, Tiles } from './tiles.ts'

/** A cluster of more cells than this is not looked into. */
const MAX_CLUSTER_CELLS = 2 ** 14

/**
 * Removes the set cell (x, y) from `tiles`, with every cell that can be reached from it in hops of up to `reach`.
 * Returns them in one piece, running on over any seam, or null if there are too many.
 */
export function takeCluster(tiles: Tiles, startX: number, startY: number, reach: number): Points | null {
  const { grid } = tiles
  // Cells that are taken but not yet hopped from, a word at a time: its left end, its row and its bits.
  const pending: number[] = []
  const points: Points = []
  let count = 0
  tiles.take(startX, startY)
  pushCell(pending, startX, startY)
  while (pending.length > 0) {
    const bits = pending.pop()!
    const y = pending.pop()!
    const left = pending.pop()!
    count += popcount(bits)
    const wanted = count <= MAX_CLUSTER_CELLS
    for (let rest = wanted ? bits : 0; rest !== 0; rest &= rest - 1) points.push(left + lowestBit(rest), y)

    const inland = !grid
      ? -1
      : y < reach || y >= grid.height - reach
        ? 0
        : spanMask(reach - left, grid.width - reach - left)
    if (bits & inland) hopFromWord(tiles, pending, left, y, bits & inland, reach)
    for (let rest = bits & ~inland; rest !== 0; rest &= rest - 1) {
      const x = left + lowestBit(rest)
      // A cluster that is only being cleared away comes back onto the board, where whole words can be taken.
      if (grid && !wanted && !isInside(grid, x, y)) pushCell(pending, ...fold(grid, x, y)!)
      else hopFromCell(tiles, pending, x, y, reach)
    }
  }
  return count <= MAX_CLUSTER_CELLS ? points : null
}

function pushCell(pending: number[], x: number, y: number): void {
  pending.push(x - (x & 31), y, 1 << (x & 31))
}

function hopFromCell(tiles: Tiles, pending: number[], x: number, y: number, reach: number): void {
  for (let v = y - reach; v <= y + reach; v++) {
    for (let u = x - reach; u <= x + reach; u++) if (tiles.take(u, v)) pushCell(pending, u, v)
  }
}

function hopFromWord(
  tiles: Tiles,
  pending: number[],
  left: number,
  y: number,
  bits: number,
  reach: number,
): void {
  const { words } = tiles
  for (let side = -1; side <= 1; side++) {
    let near = side === 0 ? bits : 0
    for (let hop = 1; hop <= reach; hop++) {
      near |= side < 0 ? bits << (32 - hop) : side > 0 ? bits >>> (32 - hop) : (bits << hop) | (bits >>> hop)
    }
    for (let row = y - reach; near !== 0 && row <= y + reach; row++) {
      const at = tiles.wordAt(left + side * TILE, row)
      const found = words[at] & near
      if (found === 0) continue
      words[at] ^= found
      pending.push(left + side * TILE, row, found)
    }
  }
}

/** The points for which `keep` holds. */
export function filterPoints(points: Points, keep: (x: number, y: number) => boolean): Points {
  const kept: Points = []
  for (let i = 0; i < points.length; i += 2) {
    if (keep(points[i], points[i + 1])) kept.push(points[i], points[i + 1])
  }
  return kept
}
