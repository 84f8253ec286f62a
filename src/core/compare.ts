// Cell by cell combinations of two trees. Each pair of shared subtrees is visited once.
import { planesFor } from './bitmap.ts'
import { CellStore } from './cell-store.ts'
import { type Cells, measure, NO_CELLS, occupiedRow, TILE, TILE_LEVEL } from './cells.ts'
import { contains, maxBig, type Rect, union } from './rect.ts'
import { reframe } from './reshape.ts'

/** One row of a plane of the result, from a tile of each tree. */
type RowOf = (a: Cells, tileA: number, b: Cells, tileB: number, row: number, plane: number) => number

const wordOf = (cells: Cells, tile: number, plane: number, row: number): number =>
  plane < cells.planes ? cells.tiles[(tile * cells.planes + plane) * TILE + row] : 0

/** The cells whose states differ, as live cells. */
export function differing(first: Cells, second: Cells): Cells {
  const planes = Math.max(first.planes, second.planes)
  if (planes === 1)
    return combine(
      first,
      second,
      (a, tileA, b, tileB, row) => a.tiles[tileA * TILE + row] ^ b.tiles[tileB * TILE + row],
    )
  return combine(first, second, (a, tileA, b, tileB, row) => {
    let word = 0
    for (let plane = 0; plane < planes; plane++)
      word |= wordOf(a, tileA, plane, row) ^ wordOf(b, tileB, plane, row)
    return word
  })
}

/** The cells that are occupied in either, as live cells. */
export function either(first: Cells, second: Cells): Cells {
  return combine(
    first,
    second,
    (a, tileA, b, tileB, row) => occupiedRow(a, tileA, row) | occupiedRow(b, tileB, row),
  )
}

/** `under`, with the cells of `over` in their own states on top. */
export function overlaid(under: Cells, over: Cells): Cells {
  return combine(
    under,
    over,
    (a, tileA, b, tileB, row, plane) =>
      (wordOf(a, tileA, plane, row) & ~occupiedRow(b, tileB, row)) | wordOf(b, tileB, plane, row),
    Math.max(under.planes, over.planes),
  )
}

/** `cells`, without those at the places that `mask` occupies. */
export function without(cells: Cells, mask: Cells): Cells {
  return combine(
    cells,
    mask,
    (a, tileA, b, tileB, row, plane) => wordOf(a, tileA, plane, row) & ~occupiedRow(b, tileB, row),
    cells.planes,
  )
}

/** The cells whose states are below a count. */
export function statesBelow(cells: Cells, states: number): Cells {
  const planes = planesFor(states)
  const rowOf: RowOf = (a, tile, _b, _tileB, row, plane) => {
    // The planes from 1 on hold state − 1 in binary, and are compared with states − 1 from the highest bit down.
    let [below, equal] = [0, -1]
    for (let bit = 7; bit >= 0; bit--) {
      const [word, limit] = [wordOf(a, tile, bit + 1, row), -(((states - 1) >> bit) & 1)]
      below |= equal & ~word & limit
      equal &= ~(word ^ limit)
    }
    return wordOf(a, tile, plane, row) & below
  }
  return combine(cells, NO_CELLS, rowOf, planes)
}

function combine(first: Cells, second: Cells, rowOf: RowOf, planes = 1): Cells {
  const [a, b] = inOneFrame(first, second)
  const store = new CellStore(planes)
  const words = new Uint32Array(planes * TILE)
  const known = new Map<number, number>()
  const visit = (i: number, j: number, level: number): number => {
    if (i === 0 && j === 0) return 0
    const key = (i * 2 ** 26 + j) * (level === TILE_LEVEL ? -1 : 1)
    let result = known.get(key)
    if (result !== undefined) return result
    if (level === TILE_LEVEL) {
      for (let at = 0; at < words.length; at++) words[at] = rowOf(a, i, b, j, at & 31, at >> 5)
      result = store.addTile(words)
    } else {
      const part = (q: number): number => visit(a.nodes[4 * i + q], b.nodes[4 * j + q], level - 1)
      result = store.addNode(part(0), part(1), part(2), part(3))
    }
    known.set(key, result)
    return result
  }
  return store.finish(visit(a.root, b.root, a.level), a.level, a.x, a.y)
}

function inOneFrame(a: Cells, b: Cells): [Cells, Cells] {
  if (a.x === b.x && a.y === b.y && a.level === b.level) return [a, b]
  const [boundsA, boundsB] = [measure(a).bounds, measure(b).bounds]
  const side = 1n << BigInt(a.level)
  if (!boundsB || contains({ x: a.x, y: a.y, width: side, height: side }, boundsB))
    return [a, reframe(b, a.x, a.y, a.level)]
  const { x, y, width, height }: Rect = union(boundsA, boundsB)
  const level = Math.max(TILE_LEVEL, maxBig(width, height).toString(2).length)
  return [reframe(a, x, y, level), reframe(b, x, y, level)]
}
