import { type Bitmap, createBitmap, getCell, occupied, stateOfPlaneBits } from './bitmap.ts'
import { highestBit, lowestBit, popcount, spanMask } from './bits.ts'
import { type Rect, rect, union } from './rect.ts'

/** The side of a tile in cells, and the tree level at which tiles sit. */
export const TILE = 32
export const TILE_LEVEL = 5

/**
 * Any set of cells on the plane, as an immutable quadtree whose leaves are 32×32 tiles. Files, engines,
 * the clipboard and history all exchange this. Empty space costs nothing and equal parts may be shared,
 * so its size follows the file it came from, not the area it covers. It is plain data: workers and
 * IndexedDB take it as it is.
 *
 * Index 0 means an empty square at any level, and no other index is empty. A node is used at one level only.
 */
export interface Cells {
  /** The root's top-left cell. */
  readonly x: bigint
  readonly y: bigint
  /** The root is 2^level cells a side. At TILE_LEVEL it is a tile, above that a node. */
  readonly level: number
  readonly root: number
  /** Bit planes, with the meaning and bit order of `Bitmap`. */
  readonly planes: number
  /** Four children for each node: north-west, north-east, south-west, south-east. */
  readonly nodes: Uint32Array
  /** The word for a row of a tile is at `(tile * planes + plane) * 32 + row`. */
  readonly tiles: Uint32Array
}

export interface Extent {
  /** Live and dying cells, as Golly counts them. */
  readonly population: bigint
  readonly bounds: Rect | null
}

export const NO_CELLS: Cells = {
  x: 0n,
  y: 0n,
  level: TILE_LEVEL,
  root: 0,
  planes: 1,
  nodes: new Uint32Array(4),
  tiles: new Uint32Array(TILE),
}

export function byteSize(cells: Cells): number {
  return cells.nodes.byteLength + cells.tiles.byteLength
}

export function translate(cells: Cells, dx: bigint, dy: bigint): Cells {
  return { ...cells, x: cells.x + dx, y: cells.y + dy }
}

/** The cells that are live or dying in one row of a tile. */
export function occupiedRow({ tiles, planes }: Cells, tile: number, row: number): number {
  let word = 0
  for (let plane = 0; plane < planes; plane++) word |= tiles[(tile * planes + plane) * TILE + row]
  return word
}

const extents = new WeakMap<Cells, Extent>()

/** Up to this level a square is measured in doubles, which are exact there and far quicker than bigints. */
const MAX_SMALL_LEVEL = 24
/** A small square's measure is five numbers: its population, then its left, top, right and bottom cells. */
const FIELDS = 5

/** Population and bounding box, in time that follows the tree's size and not its area. */
export function measure(cells: Cells): Extent {
  let extent = extents.get(cells)
  if (extent) return extent
  const measureSmall = smallMeasurer(cells)
  const known = new Map<number, Extent>()
  const visit = (index: number, level: number): Extent => {
    if (index === 0) return { population: 0n, bounds: null }
    if (level <= MAX_SMALL_LEVEL) return measureSmall(index, level)
    if (known.has(index)) return known.get(index)!
    const half = 1n << BigInt(level - 1)
    let population = 0n
    let bounds: Rect | null = null
    for (let quadrant = 0; quadrant < 4; quadrant++) {
      const part = visit(cells.nodes[index * 4 + quadrant], level - 1)
      if (!part.bounds) continue
      population += part.population
      bounds = union(bounds, moved(part.bounds, quadrant & 1 ? half : 0n, quadrant & 2 ? half : 0n))
    }
    known.set(index, { population, bounds })
    return { population, bounds }
  }
  const { population, bounds } = visit(cells.root, cells.level)
  extent = { population, bounds: bounds && moved(bounds, cells.x, cells.y) }
  extents.set(cells, extent)
  return extent
}

function moved({ x, y, width, height }: Rect, dx: bigint, dy: bigint): Rect {
  return { x: x + dx, y: y + dy, width, height }
}

function smallMeasurer(cells: Cells): (index: number, level: number) => Extent {
  const nodeCount = cells.nodes.length / 4
  const table = new Float64Array((nodeCount + cells.tiles.length / cells.planes / TILE) * FIELDS)
  // Returns where in the table the square's measure is.
  const visit = (index: number, level: number): number => {
    const at = (level === TILE_LEVEL ? nodeCount + index : index) * FIELDS
    if (table[at] > 0) return at
    if (level === TILE_LEVEL) {
      table.set(measureTile(cells, index), at)
      return at
    }
    table[at + 1] = table[at + 2] = Infinity
    for (let quadrant = 0; quadrant < 4; quadrant++) {
      const child = cells.nodes[index * 4 + quadrant]
      if (child === 0) continue
      const part = visit(child, level - 1)
      table[at] += table[part]
      for (let axis = 0; axis < 2; axis++) {
        const offset = ((quadrant >> axis) & 1) << (level - 1)
        table[at + 1 + axis] = Math.min(table[at + 1 + axis], table[part + 1 + axis] + offset)
        table[at + 3 + axis] = Math.max(table[at + 3 + axis], table[part + 3 + axis] + offset)
      }
    }
    return at
  }
  return (index, level) => {
    const [population, left, top, right, bottom] = table.subarray(visit(index, level))
    return { population: BigInt(population), bounds: rect(left, top, right - left + 1, bottom - top + 1) }
  }
}

function measureTile(cells: Cells, tile: number): number[] {
  let [population, columns, rows] = [0, 0, 0]
  for (let row = 0; row < TILE; row++) {
    const word = occupiedRow(cells, tile, row)
    population += popcount(word)
    columns |= word
    if (word !== 0) rows |= 1 << row
  }
  return [population, lowestBit(columns), lowestBit(rows), highestBit(columns), highestBit(rows)]
}

/** Visits each non-empty tile that meets `window`, with its place measured from the window's corner. */
export function forEachTile(
  cells: Cells,
  window: Rect,
  visit: (tile: number, x: number, y: number) => void,
): void {
  const [width, height] = [Number(window.width), Number(window.height)]
  const near = (index: number, side: number, x: number, y: number): void => {
    if (index === 0 || x >= width || y >= height || x + side <= 0 || y + side <= 0) return
    if (side === TILE) return visit(index, x, y)
    const half = side / 2
    for (let q = 0; q < 4; q++)
      near(cells.nodes[index * 4 + q], half, x + (q & 1) * half, y + (q >> 1) * half)
  }
  // Doubles are exact only for small squares, so the top of a tall tree is walked in bigints.
  const far = (index: number, level: number, x: bigint, y: bigint): void => {
    const side = 1n << BigInt(level)
    if (index === 0 || x >= window.width || y >= window.height || x + side <= 0n || y + side <= 0n) return
    if (level <= 40) return near(index, Number(side), Number(x), Number(y))
    const half = side / 2n
    for (let q = 0; q < 4; q++)
      far(cells.nodes[index * 4 + q], level - 1, q & 1 ? x + half : x, q & 2 ? y + half : y)
  }
  far(cells.root, cells.level, cells.x - window.x, cells.y - window.y)
}

/** Visits each live or dying cell in `window`, in no set order, measured from the window's corner. */
export function forEachCell(
  cells: Cells,
  window: Rect,
  visit: (x: number, y: number, state: number) => void,
): void {
  const { tiles, planes } = cells
  const [width, height] = [Number(window.width), Number(window.height)]
  forEachTile(cells, window, (tile, left, top) => {
    for (let row = Math.max(0, -top); row < Math.min(TILE, height - top); row++) {
      for (
        let word = occupiedRow(cells, tile, row) & spanMask(-left, width - left);
        word !== 0;
        word &= word - 1
      ) {
        const bit = lowestBit(word)
        let bits = 0
        for (let p = 0; p < planes; p++) bits |= ((tiles[(tile * planes + p) * TILE + row] >>> bit) & 1) << p
        visit(left + bit, top + row, stateOfPlaneBits(bits))
      }
    }
  })
}

/** The cells in `window` as a bitmap. Planes beyond `planes` are dropped. */
export function toBitmap(cells: Cells, window: Rect, planes = cells.planes): Bitmap {
  const bitmap = createBitmap(Number(window.width), Number(window.height), planes)
  const { width, height, stride, words } = bitmap
  forEachTile(cells, window, (tile, left, top) => {
    const [column, shift, inside] = [left >> 5, left & 31, spanMask(-left, width - left)]
    for (let plane = 0; plane < Math.min(planes, cells.planes); plane++) {
      for (let row = Math.max(0, -top); row < Math.min(TILE, height - top); row++) {
        const word = cells.tiles[(tile * cells.planes + plane) * TILE + row] & inside
        const at = (plane * height + top + row) * stride + column
        if (column >= 0) words[at] |= word << shift
        if (shift > 0 && column + 1 < stride) words[at + 1] |= word >>> (32 - shift)
      }
    }
  })
  return bitmap
}

/** The states from 2 on that some cell is in, in rising order. A tree may use a tile any number of times, so the tiles are checked. */
export function statesIn({ tiles, planes }: Cells): number[] {
  const found = new Set<number>()
  for (let first = 0; planes > 1 && first < tiles.length; first += planes * TILE) {
    const tile = {
      width: TILE,
      height: TILE,
      planes,
      stride: 1,
      words: tiles.subarray(first, first + planes * TILE),
    }
    for (let y = 0; y < TILE; y++)
      for (let rest = occupied(tile, y) & ~tile.words[y]; rest !== 0; rest &= rest - 1)
        found.add(getCell(tile, lowestBit(rest), y))
  }
  return [...found].sort((a, b) => a - b)
}
