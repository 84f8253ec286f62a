// The trees of cells in a saved board: their descriptions, and their words, packed one tree after another.
import * as v from 'valibot'
import { byteSize, type Cells, occupiedRow, TILE, TILE_LEVEL } from '../../core/cells.ts'
import { CapacityError } from '../../core/errors.ts'
import { formatMib, MAX_CELL_BYTES, MAX_LEVEL } from '../limits.ts'
import { integer, whole } from './schemas.ts'
import { packWords, unpackWords } from './sparse-words.ts'

const MAX_PLANES = 9

export const TREE = v.object({
  x: integer,
  y: integer,
  level: whole(TILE_LEVEL, MAX_LEVEL),
  root: whole(0),
  planes: whole(1, MAX_PLANES),
  nodeCount: whole(1),
  tileCount: whole(1),
})

export type Tree = v.InferOutput<typeof TREE>

export function describeTree({ x, y, level, root, planes, nodes, tiles }: Cells): Tree {
  return { x, y, level, root, planes, nodeCount: nodes.length / 4, tileCount: tiles.length / (planes * TILE) }
}

export function packTrees(trees: readonly Cells[]): Uint8Array[] {
  checkCellBytes(trees.map(byteSize))
  return packWords(trees.flatMap(({ nodes, tiles }) => [nodes, tiles]))
}

export function unpackTrees(descriptions: readonly Tree[], packed: Uint8Array): Cells[] {
  checkCellBytes(
    descriptions.map(({ nodeCount, tileCount, planes }) => (nodeCount * 4 + tileCount * planes * TILE) * 4),
  )
  const trees = descriptions.map(({ nodeCount, tileCount, ...place }) => ({
    ...place,
    nodes: new Uint32Array(nodeCount * 4),
    tiles: new Uint32Array(tileCount * place.planes * TILE),
  }))
  unpackWords(
    packed,
    trees.flatMap(({ nodes, tiles }) => [nodes, tiles]),
  )
  trees.forEach(checkTree)
  return trees
}

function checkCellBytes(sizes: readonly number[]): void {
  const bytes = sizes.reduce((sum, size) => sum + size, 0)
  if (bytes <= MAX_CELL_BYTES) return
  throw new CapacityError(
    `The board's cells take ${formatMib(bytes)}, and a saved board holds at most ${formatMib(MAX_CELL_BYTES)}.`,
  )
}

/** Checks the invariants that `Cells` states. A node that is used at one level only cannot be in a cycle. */
function checkTree(cells: Cells): void {
  const { nodes, tiles, planes } = cells
  const require = (holds: boolean): void => {
    if (!holds) throw new Error('its cells do not form a tree')
  }
  const levels = new Uint16Array(nodes.length / 4)
  const visit = (index: number, level: number): void => {
    if (index === 0) return
    if (level === TILE_LEVEL) {
      require(index * planes * TILE < tiles.length)
      let row = 0
      while (row < TILE && occupiedRow(cells, index, row) === 0) row++
      return require(row < TILE)
    }
    if (levels[index] === level) return
    require(levels[index] === 0)
    levels[index] = level
    const children = nodes.subarray(index * 4, index * 4 + 4)
    require(children.some(Boolean))
    for (const child of children) visit(child, level - 1)
  }
  require(!nodes.subarray(0, 4).some(Boolean) && !tiles.subarray(0, planes * TILE).some(Boolean))
  visit(cells.root, cells.level)
}
