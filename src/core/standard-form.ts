// Many trees hold the same cells. These pick one that depends on the cells alone.
import { CellStore } from './cell-store.ts'
import { type Cells, measure, NO_CELLS, TILE, TILE_LEVEL } from './cells.ts'
import { maxBig } from './rect.ts'
import { reframe } from './reshape.ts'

/** The cells under a small root that is centred on the origin. */
export function inStandardFrame(cells: Cells): Cells {
  const { bounds } = measure(cells)
  if (!bounds) return NO_CELLS
  const reach = [-bounds.x, -bounds.y, bounds.x + bounds.width, bounds.y + bounds.height].reduce(maxBig)
  const level = Math.max(TILE_LEVEL, (reach - 1n).toString(2).length) + 1
  const corner = -(1n << BigInt(level - 1))
  return reframe(cells, corner, corner, level)
}

/** The same, with equal squares stored once, in the order they are first met. */
export function standardForm(unframed: Cells): Cells {
  const cells = inStandardFrame(unframed)
  const words = cells.planes * TILE
  const store = new CellStore(cells.planes)
  const [visited, stored] = [new Map<string, number>(), new Map<string, number>()]
  const once = (known: Map<string, number>, key: string, make: () => number): number =>
    known.get(key) ?? known.set(key, make()).get(key)!
  const visit = (index: number, level: number): number =>
    index &&
    once(visited, `${level} ${index}`, () => {
      if (level === TILE_LEVEL) {
        const tile = cells.tiles.subarray(index * words, (index + 1) * words)
        const key = String.fromCharCode(...new Uint16Array(tile.buffer, tile.byteOffset, 2 * words))
        return once(stored, key, () => store.addTile(tile))
      }
      const [nw, ne, sw, se] = [0, 1, 2, 3].map((quadrant) =>
        visit(cells.nodes[index * 4 + quadrant], level - 1),
      )
      return once(stored, [level, nw, ne, sw, se].join(), () => store.addNode(nw, ne, sw, se))
    })
  return store.finish(visit(cells.root, cells.level), cells.level, cells.x, cells.y)
}
