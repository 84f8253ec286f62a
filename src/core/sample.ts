import { type Bitmap, getCell, occupied, stateOfPlaneBits } from './bitmap.ts'
import { lowestBit, popcount, spanMask } from './bits.ts'
import { blend, type Colour, type Palette } from './palettes.ts'
import type { Area, Rect } from './rect.ts'
import { coloursOf, type Rule } from './rule.ts'

/**
 * A board reduced for display: one RGBA texel for each block of 2^level × 2^level cells, top row first.
 * shaders/sample.frag.glsl writes the same channels.
 *
 * - R: `coverage` of the live and dying cells in the block.
 * - G: a signature that most likely changes when the block's cells do. 0 for an empty block.
 * - B: at level 0, the `shade` of the cell's state. Above that it is 0, unless the rule has colours of its own. Then it is
 *   the shade of the lowest state in the block, which is the signal in a wire or the life in a history.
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
  readonly isApproximate?: boolean
  /** With a twin, the cells in which the two differ, in blocks that line up with these. */
  readonly difference?: Sample
}

/** A share of occupied cells as a byte: its square root, rounded up so that no lone glider vanishes. */
export function coverage(share: number): number {
  return Math.ceil(255 * Math.sqrt(share))
}

/** A state as a byte. State 1 is 0, and the others are spread from 1 to 255, as a Generations cell's way through dying. */
export function shade(state: number, states: number): number {
  return state > 1 ? 1 + Math.floor((254 * (state - 2)) / (states - 2)) : 0
}

/** A flat colour for each shade. */
export function shadeColours({ active, trail, fade, states }: Palette): Colour[] {
  const colours = Array.from({ length: 256 }, (_, i) => (i === 0 ? active : blend(trail, fade, i / 255)))
  states?.forEach((colour, state) => state > 0 && (colours[shade(state, states.length)] = colour))
  return colours
}

/** How many states a rule's samples tell apart at a level. With 2, every shade is 0. */
export function shadedStates(rule: Rule, level: number): number {
  return coloursOf(rule) || (level === 0 && rule.family !== 'table') ? rule.states : 2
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
 * between engines without its picture flaring. A quad is four rows, and only one in `quadStep` is read. The
 * bitmap may be only the part of a board from `corner` on, which is at a whole word, quad and block.
 */
export function sampleBitmap(
  bitmap: Bitmap,
  rule: Rule,
  area: Area,
  level: number,
  quadStep = 1,
  corner = { x: 0, y: 0 },
): Uint8Array {
  const blocks = { ...area, x: area.x - (corner.x >> level), y: area.y - (corner.y >> level) }
  const texels = new Uint32Array(blocks.width * blocks.height)
  const states = shadedStates(rule, level)
  if (level === 0) sampleCells(bitmap, states, blocks, texels)
  else sampleBlocks(bitmap, blocks, level, quadStep, texels, 4099 * (corner.x >> 5) + (corner.y >> 2))
  if (level > 0 && states > 2) shadeBlocks(bitmap, states, blocks, level, quadStep, texels)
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
        texels[row * width + cell - x] = 0xffff | (shade(state, states) << 16)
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
  firstQuad: number,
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
        const place = Math.imul(2 * (firstQuad + 4099 * column + (y >> 2)) + 1, 0x2c1b3c6d)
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

function shadeBlocks(
  bitmap: Bitmap,
  states: number,
  blocks: Area,
  level: number,
  quadStep: number,
  texels: Uint32Array,
): void {
  const { words, stride, height, planes } = bitmap
  const side = 1 << level
  texels.forEach((texel, i) => {
    if (texel === 0) return
    const left = (blocks.x + (i % blocks.width)) * side
    const top = (blocks.y + Math.floor(i / blocks.width)) * side
    let lowest = Infinity
    for (let y = top; y < Math.min(top + side, height) && lowest > 1; y += y % 4 < 3 ? 1 : 4 * quadStep - 3) {
      for (let column = left >> 5; column * 32 < left + side && column < stride; column++) {
        let cells =
          occupied(bitmap, y * stride + column) & spanMask(left - column * 32, left + side - column * 32)
        if (cells === 0) continue
        // From the highest plane down, keep the cells that lack it, if any do.
        let bits = 0
        for (let plane = planes - 1; plane >= 0; plane--) {
          const lacking = cells & ~words[(plane * height + y) * stride + column]
          if (lacking === 0) bits |= 1 << plane
          else cells = lacking
        }
        lowest = Math.min(lowest, bits)
      }
    }
    texels[i] |= shade(stateOfPlaneBits(lowest), states) << 16
  })
}
