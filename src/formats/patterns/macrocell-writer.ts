// Writes Golly's macrocell format. The pattern keeps its place, and equal squares are written once.
import { stateOfPlaneBits } from '../../core/bitmap.ts'
import { type Cells, measure, TILE, TILE_LEVEL } from '../../core/cells.ts'
import type { Pattern } from '../../core/pattern.ts'
import { contains, rect } from '../../core/rect.ts'
import { reframe } from '../../core/reshape.ts'
import { spellWorld } from '../../core/rule.ts'
import { type Bytes, utf8 } from '../files/bytes.ts'
import { MAX_LEVEL } from '../limits.ts'
import { embedTable } from './embedded-table.ts'
import { MacrocellLines } from './macrocell-lines.ts'
import { LEAF, LEAF_LEVEL, rootCorner } from './macrocell.ts'
import { noteLines, refuseFormat } from './output.ts'

const [DOT, STAR, DOLLAR, SPACE, ZERO] = Array.from('.*$ 0', (symbol) => symbol.charCodeAt(0))
/** The symbols for each four cells, first in the low byte. */
const FOUR_CELLS = Uint32Array.from({ length: 16 }, (_, bits) =>
  [0, 1, 2, 3].reduce((word, i) => word | (((bits >> i) & 1 ? STAR : DOT) << (8 * i)), 0),
)
/** The most lines that a tile takes, down to 8×8 leaves and down to single cells. */
const [TWO_STATE_LINES, MULTISTATE_LINES] = [21, 341]

const mix = (hash: number, value: number): number => Math.imul((hash ^ (hash >>> 16)) + value, 0x2c1b3c6d)

export function writeMacrocell(pattern: Pattern): Bytes {
  const notes = noteLines(pattern) + embedTable(pattern.rule, '#C ').join('')
  const header = `[M2] (Simmer)\n#R ${spellWorld(pattern)}\n#G ${pattern.generation}\n${notes}`
  const cells = centred(pattern.cells)
  // Golly reads a table's cells only in the multistate form, even if it has two states.
  const isTwoState = pattern.rule.states === 2 && pattern.rule.family !== 'table'
  const linesEach = isTwoState ? TWO_STATE_LINES : MULTISTATE_LINES
  const lines = new MacrocellLines(
    utf8(header),
    (cells.tiles.length / TILE) * linesEach + cells.nodes.length / 4,
  )
  const square = (tile: number, level: number, x: number, y: number): number => {
    if (level === 0) return stateAt(cells, tile, x, y)
    if (level === LEAF_LEVEL && isTwoState) return addPicture(lines, cells, tile, x, y)
    const half = 1 << (level - 1)
    const nw = square(tile, level - 1, x, y)
    const ne = square(tile, level - 1, x + half, y)
    const sw = square(tile, level - 1, x, y + half)
    return addNode(lines, [level, nw, ne, sw, square(tile, level - 1, x + half, y + half)])
  }
  const [knownTiles, knownNodes] = [cells.tiles.length / TILE, cells.nodes.length / 4].map(
    (count) => new Uint32Array(count),
  )
  const visit = (index: number, level: number): number => {
    if (index === 0) return 0
    if (level === TILE_LEVEL) return (knownTiles[index] ||= square(index, level, 0, 0))
    const part = (quadrant: number): number => visit(cells.nodes[index * 4 + quadrant], level - 1)
    return (knownNodes[index] ||= addNode(lines, [level, part(0), part(1), part(2), part(3)]))
  }
  visit(cells.root, cells.level)
  return lines.finish()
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

/** `fields` are a level and four parts. */
function addNode(lines: MacrocellLines, fields: readonly number[]): number {
  if ((fields[1] | fields[2] | fields[3] | fields[4]) === 0) return 0
  let hash = 1
  for (const field of fields) {
    let digits = 1
    for (let limit = 10; limit <= field; limit *= 10) digits++
    for (let at = digits - 1, rest = field; at >= 0; at--, rest = (rest / 10) | 0)
      lines.bytes[lines.end + at] = ZERO + (rest % 10)
    lines.end += digits
    lines.bytes[lines.end++] = SPACE
    hash = mix(hash, field)
  }
  lines.end--
  return lines.numberOf(hash)
}

/** A leaf, without the dead cells that close each row or the empty rows that close it. */
function addPicture(
  lines: MacrocellLines,
  { tiles, planes }: Cells,
  tile: number,
  x: number,
  y: number,
): number {
  const { bytes, view } = lines
  const first = tile * planes * TILE + y
  let rows = LEAF
  while (rows > 0 && ((tiles[first + rows - 1] >>> x) & 255) === 0) rows--
  if (rows === 0) return 0
  let [hash, at] = [0, lines.end]
  for (let row = 0; row < rows; row++) {
    const byte = (tiles[first + row] >>> x) & 255
    view.setUint32(at, FOUR_CELLS[byte & 15], true)
    view.setUint32(at + 4, FOUR_CELLS[byte >> 4], true)
    at += 32 - Math.clz32(byte)
    bytes[at++] = DOLLAR
    hash = mix(hash, byte + 1)
  }
  lines.end = at
  return lines.numberOf(hash)
}

function stateAt({ tiles, planes }: Cells, tile: number, x: number, y: number): number {
  let bits = 0
  for (let plane = 0; plane < planes; plane++)
    bits |= ((tiles[(tile * planes + plane) * TILE + y] >>> x) & 1) << plane
  return stateOfPlaneBits(bits)
}
