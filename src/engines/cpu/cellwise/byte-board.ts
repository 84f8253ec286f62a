import { type Bitmap, createBitmap, planesFor } from '../../../core/bitmap.ts'
import { spanMask } from '../../../core/bits.ts'
import type { Grid } from '../../../core/grid.ts'
import type { Rule } from '../../../core/rule.ts'
import { MemoryBoard } from '../../board/memory-board.ts'

/** A byte for each cell, among others. `origin` is the top-left cell's index, and it and `stride` are multiples of 4. */
export interface ByteCells {
  readonly bytes: Uint8Array
  readonly origin: number
  readonly stride: number
}

const ONES = 0x01010101

/** 1 in each byte of a word that is not 0. */
export const nonZero = (word: number): number => ((((word & 0x7f7f7f7f) + 0x7f7f7f7f) | word) >>> 7) & ONES
/** From the low bits of four bytes to four bits, and back. */
export const gather = (word: number): number => Math.imul(word & ONES, 0x10204080) >>> 28
const scatter = (bits: number): number => Math.imul(bits & 15, 0x00204081) & ONES

/** A board that is stepped with a byte for each cell. It is packed into bit planes only when someone asks for those. */
export abstract class ByteBoard extends MemoryBoard {
  private readonly bitmap: Bitmap
  private isPacked = true
  private isUnpacked = false

  constructor(rule: Rule, grid: Grid) {
    super(rule, grid)
    this.bitmap = createBitmap(grid.width, grid.height, planesFor(rule.states))
  }

  /** Each row has room for whole words of 32 cells. */
  protected abstract get current(): ByteCells

  /** `isEdited` says that the cells are not those that the last step left. */
  protected abstract stepBytes(isEdited: boolean): void

  protected cells(): Bitmap {
    if (!this.isPacked) pack(this.current, this.bitmap)
    this.isPacked = true
    return this.bitmap
  }

  protected override cellsToEdit(): Bitmap {
    this.isUnpacked = false
    return this.cells()
  }

  protected step(): void {
    if (!this.isUnpacked) unpack(this.bitmap, this.current)
    this.stepBytes(!this.isUnpacked)
    this.isUnpacked = true
    this.isPacked = false
  }
}

function wordsOf({ bytes }: ByteCells): Int32Array {
  return new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2)
}

function pack(cells: ByteCells, { words, width, height, stride, planes }: Bitmap): void {
  const fours = wordsOf(cells)
  words.fill(0)
  for (let y = 0, at = 0; y < height; y++) {
    const row = (cells.origin + y * cells.stride) >> 2
    for (let column = 0; column < stride; column++, at++) {
      const onBoard = spanMask(0, width - 32 * column)
      let live = 0
      for (let i = 0; i < 8; i++) {
        const four = fours[row + 8 * column + i]
        if (four === 0) continue
        const ages = (four - nonZero(four)) | 0
        live |= gather(nonZero(four) & ~nonZero(ages)) << (4 * i)
        for (let plane = 1; ages !== 0 && plane < planes; plane++)
          words[plane * height * stride + at] |= (gather(ages >>> (plane - 1)) << (4 * i)) & onBoard
      }
      words[at] = live & onBoard
    }
  }
}

function unpack({ words, height, stride, planes }: Bitmap, cells: ByteCells): void {
  const fours = wordsOf(cells)
  for (let y = 0; y < height; y++) {
    const row = (cells.origin + y * cells.stride) >> 2
    for (let i = 0; i < 8 * stride; i++) {
      const at = y * stride + (i >> 3)
      let ages = 0
      for (let plane = 1; plane < planes; plane++)
        ages |= scatter(words[plane * height * stride + at] >>> (4 * i)) << (plane - 1)
      fours[row + i] = ages + (nonZero(ages) | scatter(words[at] >>> (4 * i)))
    }
  }
}
