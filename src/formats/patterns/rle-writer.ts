// Writes RLE with Golly's `#CXRLE` line and grid suffix, so that Golly opens the very same board.
import { stateOfPlaneBits } from '../../core/bitmap.ts'
import { lowestBit, popcount } from '../../core/bits.ts'
import { type Cells, forEachTile, measure, occupiedRow, TILE, TILE_LEVEL } from '../../core/cells.ts'
import { formatCount } from '../../core/numbers.ts'
import type { Pattern } from '../../core/pattern.ts'
import { type Rect, rect } from '../../core/rect.ts'
import { spellWorld } from '../../core/rule.ts'
import { type Bytes, concat, utf8 } from '../files/bytes.ts'
import { formatMib, MAX_CELL_BYTES, MAX_LISTED_CELLS, MAX_RLE_SIDE } from '../limits.ts'
import { embedTable } from './embedded-table.ts'
import { checkOutputSize, noteLines, refuseFormat } from './output.ts'
import { STATE_LETTERS } from './rle.ts'

const LINE_LENGTH = 70
const BLOCK_BYTES = 2 ** 16

export function writeRle(pattern: Pattern): Bytes {
  const { cells, generation, rule } = pattern
  const bounds = measure(cells).bounds ?? rect(0, 0, 0, 0)
  checkFit(cells, bounds)
  const [notice, table] = embedTable(rule, '#C ', '')
  const body = new Body(
    `#CXRLE Pos=${bounds.x},${bounds.y} Gen=${generation}\n${noteLines(pattern)}${notice}` +
      `x = ${bounds.width}, y = ${bounds.height}, rule = ${spellWorld(pattern)}\n`,
  )
  const symbols = rule.states === 2 ? ['b', 'o'] : Array.from({ length: 256 }, (_, state) => symbolFor(state))
  let column = 0
  let row = 0
  forEachRun(cells, bounds, (x, y, length, state) => {
    if (y > row) {
      body.add(y - row, '$')
      column = 0
      row = y
    }
    if (x > column) body.add(x - column, symbols[0])
    body.add(length, symbols[state])
    column = x + length
  })
  body.add(1, '!')
  return table ? concat([body.finish(), utf8(`\n${table}`)]) : body.finish()
}

function symbolFor(state: number): string {
  if (state === 0) return '.'
  const prefix = Math.floor((state - 1) / STATE_LETTERS)
  return (
    (prefix > 0 ? 'pqrstuvwxy'[prefix - 1] : '') + String.fromCharCode(65 + ((state - 1) % STATE_LETTERS))
  )
}

/** Refuses from the tree alone, before a shared subtree is expanded. */
function checkFit(cells: Cells, { width, height }: Rect): void {
  if (width > MAX_RLE_SIDE || height > MAX_RLE_SIDE) refuseFormat('RLE', 'it is more than 2^48 cells across')
  if (measure(cells).population > MAX_LISTED_CELLS)
    refuseFormat('RLE', `it has more than ${formatCount(MAX_LISTED_CELLS)} live cells`)
  if (sumOverTiles(cells, () => cells.planes * TILE * 4) > MAX_CELL_BYTES)
    refuseFormat('RLE', `opening it would take more than ${formatMib(MAX_CELL_BYTES)} of memory`)
  // Each change between dead and live along a row costs at least a byte.
  const changes = sumOverTiles(cells, (tile) => {
    let sum = 0
    for (let row = 0; row < TILE; row++) {
      const word = occupiedRow(cells, tile, row)
      sum += popcount((word ^ (word << 1)) & ~1)
    }
    return sum
  })
  checkOutputSize('RLE', changes)
}

/** Adds up a weight over every place that holds a tile. */
function sumOverTiles(cells: Cells, weigh: (tile: number) => number): number {
  const sums = new Float64Array(cells.nodes.length / 4).fill(-1)
  const visit = (index: number, level: number): number => {
    if (index === 0) return 0
    if (level === TILE_LEVEL) return weigh(index)
    if (sums[index] < 0) {
      sums[index] = 0
      for (let q = 0; q < 4; q++) sums[index] += visit(cells.nodes[index * 4 + q], level - 1)
    }
    return sums[index]
  }
  return visit(cells.root, cells.level)
}

/** Visits each longest run of one non-zero state, in reading order. Empty space costs nothing. */
function forEachRun(
  cells: Cells,
  bounds: Rect,
  visit: (x: number, y: number, length: number, state: number) => void,
): void {
  const { tiles, planes } = cells
  const run = { x: 0, y: 0, length: 0, state: 0 }
  for (const [top, band] of bandsOf(cells, bounds)) {
    for (let row = 0; row < TILE; row++) {
      for (const { tile, left } of band) {
        for (let word = occupiedRow(cells, tile, row); word !== 0;) {
          const bit = lowestBit(word)
          // Narrow the word to the cells that are in the same state as its first.
          let same = word
          let bits = 0
          for (let plane = 0; plane < planes; plane++) {
            const planeWord = tiles[(tile * planes + plane) * TILE + row]
            const set = (planeWord >>> bit) & 1
            same &= set ? planeWord : ~planeWord
            bits |= set << plane
          }
          const span = same & ~((same + (1 << bit)) | 0)
          word &= ~span
          const state = stateOfPlaneBits(bits)
          if (run.y !== top + row || run.x + run.length !== left + bit || run.state !== state) {
            if (run.length > 0) visit(run.x, run.y, run.length, run.state)
            run.x = left + bit
            run.y = top + row
            run.length = 0
            run.state = state
          }
          run.length += popcount(span)
        }
      }
    }
  }
  if (run.length > 0) visit(run.x, run.y, run.length, run.state)
}

/** The rows of tiles, top first. The tree yields each row's tiles from left to right. */
function bandsOf(cells: Cells, bounds: Rect): [top: number, { tile: number; left: number }[]][] {
  const bands = new Map<number, { tile: number; left: number }[]>()
  forEachTile(cells, bounds, (tile, left, top) => {
    const band = bands.get(top)
    if (band) band.push({ tile, left })
    else bands.set(top, [{ tile, left }])
  })
  return [...bands].sort(([a], [b]) => a - b)
}

/** Items wrapped into lines, and lines gathered into blocks. */
class Body {
  private readonly blocks: Uint8Array[]
  private block = new Uint8Array(BLOCK_BYTES)
  private at = 0
  private column = 0

  constructor(header: string) {
    this.blocks = [utf8(header)]
  }

  add(count: number, symbol: string): void {
    const digits = count > 1 ? String(count) : ''
    const length = digits.length + symbol.length
    if (this.column + length > LINE_LENGTH) this.endLine()
    for (let i = 0; i < digits.length; i++) this.block[this.at++] = digits.charCodeAt(i)
    for (let i = 0; i < symbol.length; i++) this.block[this.at++] = symbol.charCodeAt(i)
    this.column += length
  }

  finish(): Bytes {
    this.endLine()
    return concat([...this.blocks, this.block.subarray(0, this.at)])
  }

  private endLine(): void {
    this.block[this.at++] = 10
    this.column = 0
    if (this.at + LINE_LENGTH < BLOCK_BYTES) return
    this.blocks.push(this.block.subarray(0, this.at))
    checkOutputSize('RLE', this.blocks[0].length + this.blocks.length * BLOCK_BYTES)
    this.block = new Uint8Array(BLOCK_BYTES)
    this.at = 0
  }
}
