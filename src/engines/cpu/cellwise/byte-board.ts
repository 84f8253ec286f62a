import { type Bitmap, createBitmap, planesFor } from '../../../core/bitmap.ts'
import { spanMask } from '../../../core/bits.ts'
import type { Grid } from '../../../core/grid.ts'
import type { Rule } from '../../../core/rule.ts'
import { MemoryBoard } from '../../board/memory-board.ts'
import { addFour, readFour } from './four-cells.ts'

/** A byte for each cell, among others. `origin` is the top-left cell's index, and it and `stride` are multiples of 4. */
export interface ByteCells {
  readonly bytes: Uint8Array
  readonly origin: number
  readonly stride: number
}

/** A board that is stepped with a byte for each cell. It is packed into bit planes only when someone asks for those. */
export abstract class ByteBoard extends MemoryBoard {
  private readonly bitmap: Bitmap
  private isPacked = true
  private isUnpacked = false

  constructor(rule: Rule, grid: Grid) {
    super(rule, grid)
    this.bitmap = createBitmap(grid.width, grid.height, planesFor(rule.states))
  }

  /** Each row has room for whole groups of four cells. */
  protected abstract get current(): ByteCells

  /** `isEdited` says that the cells are not those that the last step left. */
  protected abstract stepBytes(isEdited: boolean, parity: number): void

  protected cells(): Bitmap {
    if (!this.isPacked) pack(this.current, this.bitmap)
    this.isPacked = true
    return this.bitmap
  }

  protected override cellsToEdit(): Bitmap {
    this.isUnpacked = false
    return this.cells()
  }

  protected step(parity: number): void {
    if (!this.isUnpacked) unpack(this.bitmap, this.current)
    this.stepBytes(!this.isUnpacked, parity)
    this.isUnpacked = true
    this.isPacked = false
  }
}

function wordsOf({ bytes }: ByteCells): Int32Array {
  return new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2)
}

function pack(cells: ByteCells, { words, width, height, stride }: Bitmap): void {
  const [fours, gap] = [wordsOf(cells), height * stride]
  words.fill(0)
  for (let y = 0; y < height; y++) {
    const row = (cells.origin + y * cells.stride) >> 2
    for (let x = 0; x < width; x += 4) {
      const four = fours[row + (x >> 2)] & spanMask(0, 8 * (width - x))
      if (four !== 0) addFour(words, y * stride + (x >> 5), gap, x, four)
    }
  }
}

function unpack({ words, width, height, stride }: Bitmap, cells: ByteCells): void {
  const [fours, gap] = [wordsOf(cells), height * stride]
  for (let y = 0; y < height; y++) {
    const row = (cells.origin + y * cells.stride) >> 2
    for (let x = 0; x < width; x += 4) fours[row + (x >> 2)] = readFour(words, y * stride + (x >> 5), gap, x)
  }
}
