// Writes Golly's macrocell format. The pattern keeps its place, and equal squares are written once.
import { stateOfPlaneBits } from '../../core/bitmap.ts'
import { type Cells, measure, TILE, TILE_LEVEL } from '../../core/cells.ts'
import type { Pattern } from '../../core/pattern.ts'
import { contains, rect } from '../../core/rect.ts'
import { reframe } from '../../core/reshape.ts'
import { type Bytes, utf8 } from '../files/bytes.ts'
import { MAX_LEVEL } from '../limits.ts'
import { LEAF, LEAF_LEVEL, rootCorner } from './macrocell.ts'
import { checkOutputSize, noteLines, refuseFormat, spellWorld } from './output.ts'

/** A leaf's row for each byte, without the dead cells that close it. */
const ROWS = Array.from({ length: 256 }, (_, byte) => {
  const cells = Array.from({ length: 32 - Math.clz32(byte) }, (_cell, x) => ((byte >> x) & 1 ? '*' : '.'))
  return `${cells.join('')}$`
})

export function writeMacrocell(pattern: Pattern): Bytes {
  const header = `[M2] (Simmer)\n#R ${spellWorld(pattern)}\n#G ${pattern.generation}\n${noteLines(pattern)}`
  const cells = centred(pattern.cells)
  const numbers = new Map<string, number>()
  let size = header.length * 3

  /** Each distinct line is a node, numbered in order of first use. */
  const numberOf = (line: string): number => {
    let number = numbers.get(line)
    if (number === undefined) {
      checkOutputSize('macrocell', (size += line.length + 1))
      numbers.set(line, (number = numbers.size + 1))
    }
    return number
  }
  const join = (level: number, part: (quadrant: number) => number): number => {
    const [nw, ne, sw, se] = [part(0), part(1), part(2), part(3)]
    return (nw | ne | sw | se) === 0 ? 0 : numberOf(`${level} ${nw} ${ne} ${sw} ${se}`)
  }
  const square = (tile: number, level: number, x: number, y: number): number => {
    if (level === 0) return stateAt(cells, tile, x, y)
    if (level === LEAF_LEVEL && pattern.rule.states === 2) {
      const picture = pictureAt(cells, tile, x, y)
      return picture ? numberOf(picture) : 0
    }
    const half = 1 << (level - 1)
    return join(level, (q) => square(tile, level - 1, x + (q & 1) * half, y + (q >> 1) * half))
  }
  const [knownTiles, knownNodes] = [cells.tiles.length / TILE, cells.nodes.length / 4].map(
    (count) => new Uint32Array(count),
  )
  const visit = (index: number, level: number): number => {
    if (index === 0) return 0
    if (level === TILE_LEVEL) return (knownTiles[index] ||= square(index, level, 0, 0))
    return (knownNodes[index] ||= join(level, (q) => visit(cells.nodes[index * 4 + q], level - 1)))
  }
  visit(cells.root, cells.level)
  return utf8(header + [...numbers.keys(), ''].join('\n'))
}

/** The same cells under the smallest root that sits where the format puts it. */
function centred(cells: Cells): Cells {
  const { bounds } = measure(cells)
  if (!bounds) return cells
  for (let level = TILE_LEVEL; level <= MAX_LEVEL; level++) {
    const [[x, y], side] = [rootCorner(level), 1n << BigInt(level)]
    if (contains(rect(x, y, side, side), bounds)) return reframe(cells, x, y, level)
  }
  return refuseFormat('macrocell', `it reaches more than 2^${MAX_LEVEL - 1} cells from the origin`)
}

function pictureAt({ tiles, planes }: Cells, tile: number, x: number, y: number): string {
  const first = tile * planes * TILE + y
  let rows = LEAF
  while (rows > 0 && ((tiles[first + rows - 1] >>> x) & 255) === 0) rows--
  let picture = ''
  for (let row = 0; row < rows; row++) picture += ROWS[(tiles[first + row] >>> x) & 255]
  return picture
}

function stateAt({ tiles, planes }: Cells, tile: number, x: number, y: number): number {
  let bits = 0
  for (let plane = 0; plane < planes; plane++)
    bits |= ((tiles[(tile * planes + plane) * TILE + y] >>> x) & 1) << plane
  return stateOfPlaneBits(bits)
}
