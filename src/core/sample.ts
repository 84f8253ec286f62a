import { type Bitmap, getCell, occupied } from './bitmap.ts'
import { lowestBit, popcount, spanMask } from './bits.ts'
import type { Area, Rect } from './rect.ts'

/**
 * A board reduced for display: one RGBA texel for each block of 2^level × 2^level cells, top row first.
 * shaders/sample.frag.glsl writes the same channels.
 *
 * - R: `coverage` of the live and dying cells in the block.
 * - G: a signature that most likely changes when the block's cells do. 0 for an empty block.
 * - B: at level 0, how far a Generations cell is through dying, from 1 to 255. Otherwise 0.
 */
export interface Sample {
  readonly generation: bigint
  /** The top-left cell of the first block. The engine chooses how blocks are aligned. */
  readonly x: bigint
  readonly y: bigint
  readonly level: number
  /** In blocks. Both may be 0. Everything that was asked for and lies outside is empty. */
  readonly width: number
  readonly height: number
  /** The texels, or null if the GPU engine left them in its context's sample texture. */
  readonly texels: Uint8Array | null
  /** Only some rows of each block were read. */
  readonly isRough?: boolean
}

/** A share of occupied cells as a byte: its square root, rounded up so that no lone glider vanishes. */
export function coverage(share: number): number {
  return Math.ceil(255 * Math.sqrt(share))
}

/** The blocks of a level that cover a rectangle, aligned to the plane's origin. */
export function blocksOver(
  rect: Rect,
  level: number,
): { covered: Rect; level: number; width: number; height: number } {
  const shift = BigInt(level)
  const [left, top] = [rect.x >> shift, rect.y >> shift]
  const [width, height] = [
    -(-(rect.x + rect.width) >> shift) - left,
    -(-(rect.y + rect.height) >> shift) - top,
  ]
  const covered = { x: left << shift, y: top << shift, width: width << shift, height: height << shift }
  return { covered, level, width: Number(width), height: Number(height) }
}

/**
 * The texels for an area of a bitmap that is measured in blocks. They are the shader's to the bit, so a run can move
 * between engines without its picture flaring. A quad is four rows, and only one in `quadStep` is read.
 */
export function sampleBitmap(
  bitmap: Bitmap,
  states: number,
  blocks: Area,
  level: number,
  quadStep = 1,
): Uint8Array {
  const texels = new Uint32Array(blocks.width * blocks.height)
  if (level === 0) sampleCells(bitmap, states, blocks, texels)
  else sampleBlocks(bitmap, blocks, level, quadStep, texels)
  return new Uint8Array(texels.buffer)
}

function sampleCells(
  bitmap: Bitmap,
  states: number,
  { x, y, width, height }: Area,
  texels: Uint32Array,
): void {
  for (let row = 0; row < Math.min(height, bitmap.height - y); row++) {
    for (let column = x >> 5; column * 32 < Math.min(x + width, bitmap.width); column++) {
      const inside = spanMask(x - column * 32, x + width - column * 32)
      for (
        let word = occupied(bitmap, (y + row) * bitmap.stride + column) & inside;
        word !== 0;
        word &= word - 1
      ) {
        const cell = column * 32 + lowestBit(word)
        const state = states > 2 ? getCell(bitmap, cell, y + row) : 1
        const dying = state > 1 ? 1 + Math.floor((254 * (state - 2)) / (states - 2)) : 0
        texels[row * width + cell - x] = 0xffff | (dying << 16)
      }
    }
  }
}

function sampleBlocks(
  bitmap: Bitmap,
  blocks: Area,
  level: number,
  quadStep: number,
  texels: Uint32Array,
): void {
  const { words, stride, planes } = bitmap
  const side = 1 << level
  const [span, mask] = [Math.min(32, side), spanMask(0, side)]
  const [firstColumn, endColumn] = [
    (blocks.x * side) >> 5,
    Math.min(stride, Math.ceil(((blocks.x + blocks.width) * side) / 32)),
  ]
  // These cover whole words, so they may reach a few blocks beyond the area on either side.
  const before = blocks.x - ((firstColumn * 32) >> level)
  const [counts, signatures] = [0, 1].map(() => new Int32Array(blocks.width + 32))
  const coverages = Uint8Array.from({ length: Math.min(side * side, 1024) + 1 }, (_, count) =>
    coverage(Math.min(1, (count * quadStep) / (side * side))),
  )

  for (let row = 0; row < blocks.height; row++) {
    const top = (blocks.y + row) * side
    const bottom = Math.min(top + side, bitmap.height)
    const wordAt = (y: number, column: number): number =>
      y < top || y >= bottom
        ? 0
        : planes === 1
          ? words[y * stride + column]
          : occupied(bitmap, y * stride + column)
    for (let column = firstColumn; column < endColumn; column++) {
      for (let y = top & ~3; y < bottom; y += 4 * quadStep) {
        const w0 = wordAt(y, column) | 0
        const w1 = wordAt(y + 1, column) | 0
        const w2 = wordAt(y + 2, column) | 0
        const w3 = wordAt(y + 3, column) | 0
        if ((w0 | w1 | w2 | w3) === 0) continue
        const place = Math.imul(2 * (4099 * column + (y >> 2)) + 1, 0x2c1b3c6d)
        for (
          let shift = 0, i = ((column * 32) >> level) - blocks.x + before;
          shift < 32;
          shift += span, i++
        ) {
          const a = (w0 >>> shift) & mask
          const b = (w1 >>> shift) & mask
          const c = (w2 >>> shift) & mask
          const d = (w3 >>> shift) & mask
          counts[i] +=
            side <= 8
              ? popcount(a | (b << 8) | (c << 16) | (d << 24))
              : popcount(a) + popcount(b) + popcount(c) + popcount(d)
          const sum =
            Math.imul(a, 0x9e3779b9) +
            Math.imul(b, 0x85ebca6b) +
            Math.imul(c, 0xc2b2ae35) +
            Math.imul(d, 0x27d4eb2f)
          signatures[i] = (signatures[i] + Math.imul(place, sum)) | 0
        }
      }
    }
    for (let x = 0, at = row * blocks.width; x < blocks.width; x++, at++) {
      const count = counts[x + before]
      if (count === 0) continue
      const share =
        count < coverages.length
          ? coverages[count]
          : coverage(Math.min(1, (count * quadStep) / (side * side)))
      texels[at] = share | (Math.max(1, signatures[x + before] >>> 24) << 8)
    }
    counts.fill(0)
    signatures.fill(0)
  }
}
