// Geometry on `Cells`. Each operation visits a shared subtree once, so none expands a huge pattern.
import { lowestBit, reverseBits, spanMask } from './bits.ts'
import { CellStore } from './cell-store.ts'
import { type Cells, measure, occupiedRow, TILE, TILE_LEVEL, translate } from './cells.ts'
import { intersect, maxBig, type Rect } from './rect.ts'

/** The cells in the square of side 2^level at (x, y), as a tree whose root is exactly that square. */
export function reframe(cells: Cells, x: bigint, y: bigint, level: number): Cells {
  if (x === cells.x && y === cells.y && level === cells.level) return cells
  const { planes, tiles, nodes } = cells
  const store = new CellStore(planes, Math.ceil((1.1 * cells.tiles.length) / (planes * TILE)))
  const [dx, dy] = [x - cells.x, y - cells.y]
  const [shift, skip] = [Number(dx & 31n), Number(dy & 31n)]
  const words = new Uint32Array(planes * TILE)
  const known = new Map<string, number>()

  // Above its own level the root stands for the north-west corner of an otherwise empty square.
  const child = (index: number, at: number, quadrant: number): number =>
    at > cells.level ? (quadrant === 0 ? index : 0) : nodes[index * 4 + quadrant]
  const squareAt = (column: bigint, row: bigint): number => {
    const top = Math.max(level, cells.level)
    if (column >> BigInt(top - level) !== 0n || row >> BigInt(top - level) !== 0n) return 0
    let index = cells.root
    for (let at = top; at > level; at--) {
      const bit = BigInt(at - level - 1)
      index = child(index, at, Number(((column >> bit) & 1n) + 2n * ((row >> bit) & 1n)))
    }
    return index
  }
  const shiftedTile = (four: number[]): number => {
    for (let plane = 0; plane < planes; plane++) {
      for (let row = 0; row < TILE; row++) {
        const [pair, from] = [row + skip < TILE ? 0 : 2, plane * TILE + ((row + skip) & 31)]
        const east = shift === 0 ? 0 : tiles[four[pair + 1] * planes * TILE + from] << (32 - shift)
        words[plane * TILE + row] = (tiles[four[pair] * planes * TILE + from] >>> shift) | east
      }
    }
    return store.addTile(words)
  }
  // Every new square overlaps a 2×2 block of old ones, at an offset that is the same across a level.
  const shifted = (four: number[], at: number): number => {
    if (four.every((index) => index === 0)) return 0
    const key = `${at} ${four.join()}`
    let result = known.get(key)
    if (result !== undefined) return result
    if (at === TILE_LEVEL) result = shiftedTile(four)
    else {
      const [i, j] = [dx, dy].map((offset) => Number((offset >> BigInt(at - 1)) & 1n))
      const part = (u: number, v: number): number =>
        child(four[(u >> 1) + (v & 2)], at, (u & 1) + 2 * (v & 1))
      const block = (u: number, v: number): number =>
        shifted([part(u, v), part(u + 1, v), part(u, v + 1), part(u + 1, v + 1)], at - 1)
      result = store.addNode(block(i, j), block(i + 1, j), block(i, j + 1), block(i + 1, j + 1))
    }
    known.set(key, result)
    return result
  }
  const [column, row] = [dx >> BigInt(level), dy >> BigInt(level)]
  const four = [0n, 1n, 2n, 3n].map((q) => squareAt(column + (q & 1n), row + (q >> 1n)))
  return store.finish(shifted(four, level), level, x, y)
}

/** Only the cells inside `window`. */
export function crop(cells: Cells, window: Rect): Cells {
  const { planes, tiles, nodes } = cells
  const store = new CellStore(planes)
  const words = new Uint32Array(planes * TILE)
  const known = new Map<string, number>()
  const visit = (index: number, level: number, x: bigint, y: bigint): number => {
    const side = 1n << BigInt(level)
    const part = index === 0 ? null : intersect(window, { x, y, width: side, height: side })
    if (!part) return 0
    const key = `${level} ${index} ${part.x - x} ${part.y - y} ${part.width} ${part.height}`
    let result = known.get(key)
    if (result !== undefined) return result
    if (level === TILE_LEVEL) {
      const columns = spanMask(Number(part.x - x), Number(part.x - x + part.width))
      const rows = spanMask(Number(part.y - y), Number(part.y - y + part.height))
      for (let i = 0; i < words.length; i++) {
        words[i] = (rows >>> (i & 31)) & 1 ? tiles[index * words.length + i] & columns : 0
      }
      result = store.addTile(words)
    } else {
      const half = side / 2n
      const quadrant = (q: number): number =>
        visit(nodes[index * 4 + q], level - 1, q & 1 ? x + half : x, q & 2 ? y + half : y)
      result = store.addNode(quadrant(0), quadrant(1), quadrant(2), quadrant(3))
    }
    known.set(key, result)
    return result
  }
  return store.finish(visit(cells.root, cells.level, cells.x, cells.y), cells.level, cells.x, cells.y)
}

/** A rectangle of live cells. */
export function filled(area: Rect): Cells {
  const store = new CellStore(1)
  const level = Math.max(TILE_LEVEL, maxBig(area.width, area.height).toString(2).length)
  let root = store.addTile(new Uint32Array(TILE).fill(-1))
  for (let at = TILE_LEVEL; at < level; at++) root = store.addNode(root, root, root, root)
  return crop(store.finish(root, level, area.x, area.y), area)
}

/** `flipX` swaps left and right, `flipY` top and bottom, and `transpose` x and y. */
export type Reflection = 'flipX' | 'flipY' | 'transpose'

const QUADRANT_ORDER: Record<Reflection, number[]> = {
  flipX: [1, 0, 3, 2],
  flipY: [2, 3, 0, 1],
  transpose: [0, 2, 1, 3],
}

/** Reflects the cells so that `frame`, by default their bounding box, keeps its top-left corner. */
export function reflect(cells: Cells, how: Reflection, frame = measure(cells).bounds): Cells {
  if (!frame) return cells
  const nodes = cells.nodes.map((_, i) => cells.nodes[(i & ~3) + QUADRANT_ORDER[how][i & 3]])
  const side = 1n << BigInt(cells.level)
  if (how === 'flipX') {
    return {
      ...cells,
      nodes,
      tiles: cells.tiles.map(reverseBits),
      x: 2n * frame.x + frame.width - cells.x - side,
    }
  }
  if (how === 'flipY') {
    const tiles = cells.tiles.map((_, i) => cells.tiles[i ^ 31])
    return { ...cells, nodes, tiles, y: 2n * frame.y + frame.height - cells.y - side }
  }
  const tiles = new Uint32Array(cells.tiles.length)
  cells.tiles.forEach((row, i) => {
    for (let word = row; word !== 0; word &= word - 1) tiles[(i & ~31) + lowestBit(word)] |= 1 << (i & 31)
  })
  return { ...cells, nodes, tiles, x: frame.x + cells.y - frame.y, y: frame.y + cells.x - frame.x }
}

/** Turns the cells a quarter clockwise, so that `frame` keeps its top-left corner. */
export function rotate(cells: Cells, frame = measure(cells).bounds): Cells {
  return reflect(reflect(cells, 'flipY', frame), 'transpose', frame)
}

/** Moves the cells so that their bounding box is centred on (x, y). */
export function centreOn(cells: Cells, x: bigint, y: bigint): Cells {
  const { bounds } = measure(cells)
  return bounds
    ? translate(cells, x - bounds.x - bounds.width / 2n, y - bounds.y - bounds.height / 2n)
    : cells
}

/** The cells in state 1, or with `oddStates` in any odd one, as a two-state rule would have them. */
export function liveOnly(cells: Cells, oddStates = false): Cells {
  if (cells.planes === 1) return cells
  const store = new CellStore(1)
  const liveIn = (tile: number): Uint32Array => {
    const rows = cells.tiles.subarray(tile * cells.planes * TILE)
    // Plane 1 is set in the even states.
    return rows
      .slice(0, TILE)
      .map((live, row) => (oddStates ? occupiedRow(cells, tile, row) & ~rows[TILE + row] : live))
  }
  const [knownTiles, knownNodes] = [cells.tiles.length / TILE, cells.nodes.length / 4].map((count) =>
    new Int32Array(count).fill(-1, 1),
  )
  const visit = (index: number, level: number): number => {
    const known = level === TILE_LEVEL ? knownTiles : knownNodes
    if (known[index] >= 0) return known[index]
    if (level === TILE_LEVEL) return (known[index] = store.addTile(liveIn(index)))
    const part = (quadrant: number): number => visit(cells.nodes[index * 4 + quadrant], level - 1)
    return (known[index] = store.addNode(part(0), part(1), part(2), part(3)))
  }
  return store.finish(visit(cells.root, cells.level), cells.level, cells.x, cells.y)
}
