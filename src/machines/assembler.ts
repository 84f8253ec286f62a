// Turns a layout into cells, as they are at the start of a slot when every stream has long been on or off.
import type { Points } from '../analysis/tiles/tiles.ts'
import { CellStore } from '../core/cell-store.ts'
import { type Cells, TILE, TILE_LEVEL } from '../core/cells.ts'
import { type Direction, type Node, PITCH } from './lattice.ts'
import type { Signal, Site } from './layout.ts'
import { steadyCellsOf, type TileName } from './tile.ts'
import { LANES, TILES } from './tiles.ts'

export const PITCH_LEVEL = Math.log2(PITCH)

/** A site's tile and the ways of the streams that are on, such as `gate east south|east`. An empty node has ''. */
type State = string

/** A square of cells in a `Tree`, or 0 if it is empty. */
export type Square = number

const steadyCells = new Map<State, Points>()

function cellsIn(state: State): Points {
  if (!steadyCells.has(state)) {
    const [name, ...ways] = state.split('|')
    const gliders = ways.map((way) => LANES[way as Direction])
    steadyCells.set(state, steadyCellsOf(TILES[name as TileName] ?? { parts: [], lags: [] }, gliders))
  }
  return steadyCells.get(state)!
}

export function stateOf({ tile, signals }: Site, isOn: (signal: Signal) => boolean): State {
  let state: string = tile ?? ''
  for (const way in signals) if (isOn(signals[way as Direction]!)) state += `|${way}`
  return state
}

/** A quadtree in which each distinct square is kept once. */
export class Tree {
  private readonly store = new CellStore(1)
  private readonly known = new Map<string, Square>()

  /** `level` is that of the result. */
  join(level: number, nw: Square, ne: Square, sw: Square, se: Square): Square {
    return this.remember(`${level} ${nw} ${ne} ${sw} ${se}`, () => this.store.addNode(nw, ne, sw, se))
  }

  /**
   * A square of side `PITCH`. Two of its corners are the centres of nodes: the top left and bottom right, or if it `isOdd` the
   * top right and bottom left. It has a quarter of the tile of each.
   */
  between(upper: State, lower: State, isOdd: boolean): Square {
    return this.remember(`${upper}/${lower}/${isOdd}`, () => {
      const rows = Array.from({ length: (PITCH / TILE) ** 2 }, () => new Uint32Array(TILE))
      for (const [state, left, top] of [
        [upper, isOdd ? PITCH : 0, 0],
        [lower, isOdd ? 0 : PITCH, PITCH],
      ] as const) {
        const points = cellsIn(state)
        for (let i = 0; i < points.length; i += 2) {
          const [x, y] = [points[i] + left, points[i + 1] + top]
          if (x >= 0 && x < PITCH && y >= 0 && y < PITCH)
            rows[(y >> 5) * (PITCH / TILE) + (x >> 5)][y & 31] |= 1 << x
        }
      }
      const tileAt = (x: number, y: number): Square => {
        const words = rows[y * (PITCH / TILE) + x]
        return this.remember(words.join(), () => this.store.addTile(words))
      }
      return this.grid(PITCH_LEVEL, TILE_LEVEL, tileAt)
    })
  }

  /** The square of a level that is a grid of smaller ones. */
  private grid(level: number, of: number, squareAt: (x: number, y: number) => Square, x = 0, y = 0): Square {
    if (level === of) return squareAt(x, y)
    const part = (dx: number, dy: number): Square =>
      this.grid(level - 1, of, squareAt, 2 * x + dx, 2 * y + dy)
    return this.join(level, part(0, 0), part(1, 0), part(0, 1), part(1, 1))
  }

  /** The same from only the squares that are not empty, each with its x and y. It takes the least level that holds them all. */
  sparse(squares: Iterable<readonly [Square, number, number]>, of: number): [Square, level: number] {
    let [layer, level] = [[...squares], of]
    for (; layer.some(([, x, y]) => x > 0 || y > 0); level++) {
      const parents = new Map<number, [Square[], number, number]>()
      for (const [square, x, y] of layer) {
        const key = (x >> 1) * 2 ** 26 + (y >> 1)
        if (!parents.has(key)) parents.set(key, [[0, 0, 0, 0], x >> 1, y >> 1])
        parents.get(key)![0][(x & 1) + 2 * (y & 1)] = square
      }
      const above = level + 1
      layer = [...parents.values()].map(([[nw, ne, sw, se], x, y]) => [
        this.join(above, nw, ne, sw, se),
        x,
        y,
      ])
    }
    return [layer[0]?.[0] ?? 0, level]
  }

  /** The tree can go on growing afterwards. */
  cells(root: Square, level: number, x: bigint, y: bigint): Cells {
    const { nodes, tiles, ...cells } = this.store.finish(root, level, x, y)
    return { ...cells, nodes: nodes.slice(), tiles: tiles.slice() }
  }

  private remember(key: string, make: () => Square): Square {
    let square = this.known.get(key)
    if (square === undefined) this.known.set(key, (square = make()))
    return square
  }
}

/** The two nodes at the corners of the square that is `x` and `y` pitches from the origin, as `Tree.between` takes them. */
export function cornersOf(x: number, y: number): [upper: Node, lower: Node, isOdd: boolean] {
  const odd = (x + y) & 1
  const at = (across: number, down: number): Node => ({
    column: (across + down) / 2,
    row: (down - across) / 2,
  })
  return [at(x + odd, y), at(x + 1 - odd, y + 1), odd === 1]
}

/** The cells of a whole layout. */
export function assemble(sites: Iterable<Site>, levels: readonly boolean[]): Cells {
  const [tree, states] = [new Tree(), new Map<number, State>()]
  const corners = new Map<number, [number, number]>()
  const keyOf = (a: number, b: number): number => a * 2 ** 16 + b
  let [left, top] = [Infinity, Infinity]
  for (const site of sites) {
    const [state, x, y] = [
      stateOf(site, (signal) => levels[signal]),
      site.column - site.row,
      site.column + site.row,
    ]
    if (!state) continue
    states.set(keyOf(site.column, site.row), state)
    for (const [dx, dy] of [
      [0, 0],
      [-1, 0],
      [0, -1],
      [-1, -1],
    ])
      corners.set(keyOf(x + dx, y + dy), [x + dx, y + dy])
    ;[left, top] = [Math.min(left, x - 1), Math.min(top, y - 1)]
  }
  const stateAt = ({ column, row }: Node): State => states.get(keyOf(column, row)) ?? ''
  const squares = [...corners.values()].map(([x, y]) => {
    const [upper, lower, isOdd] = cornersOf(x, y)
    return [tree.between(stateAt(upper), stateAt(lower), isOdd), x - left, y - top] as const
  })
  return tree.cells(...tree.sparse(squares, PITCH_LEVEL), BigInt(left * PITCH), BigInt(top * PITCH))
}
