// The cells just outside a board, which stand for the cells across its edges.
import { borderPlaces, wrap } from '../../core/grid.ts'
import { BLOCK_HEIGHT, BLOCK_WIDTH, type Layout } from './layout.ts'

/**
 * A straight line of border cells in one block, and the line in one block that it copies. Cells are counted in bits
 * from the board's top-left cell, and blocks from the top-left block's flags.
 */
export interface Seam {
  readonly from: number
  readonly to: number
  fromStep: number
  toStep: number
  count: number
  readonly fromBlock: number
  readonly toBlock: number
}

export interface Border {
  /** For each strip, the seams that start and end in it. Whoever steps the strip can copy them. */
  readonly within: Seam[][]
  readonly between: Seam[]
}

export function listBorder({ grid, strips, stride, flagStride }: Layout): Border {
  const border: Border = { within: Array.from({ length: strips }, () => []), between: [] }
  const stripOf = (y: number): number => Math.floor(y / BLOCK_HEIGHT)
  const blockOf = (x: number, y: number): number => stripOf(y) * flagStride + Math.floor(x / BLOCK_WIDTH)
  let last: Seam | undefined

  const add = (x: number, y: number): void => {
    const source = wrap(grid, x, y)
    if (!source) return
    const from = source[1] * stride * 8 + source[0]
    const to = y * stride * 8 + x
    const fromBlock = blockOf(source[0], source[1])
    const toBlock = blockOf(x, y)
    if (last?.fromBlock === fromBlock && last.toBlock === toBlock && extend(last, from, to)) return
    last = { from, to, fromStep: 0, toStep: 0, count: 1, fromBlock, toBlock }
    const list = stripOf(y) === stripOf(source[1]) ? border.within[stripOf(y)] : border.between
    list.push(last)
  }

  for (const [x, y] of borderPlaces(grid)) add(x, y)
  return border
}

/** Adds a cell to a seam if it continues the line. */
function extend(seam: Seam, from: number, to: number): boolean {
  if (seam.count === 1) {
    seam.fromStep = from - seam.from
    seam.toStep = to - seam.to
  }
  if (from !== seam.from + seam.count * seam.fromStep || to !== seam.to + seam.count * seam.toStep)
    return false
  seam.count++
  return true
}

/** Brings a seam up to date on the side whose top-left cell is in word `origin`. Returns whether any cell changed. */
export function copySeam(words: Int32Array, origin: number, seam: Seam): boolean {
  let { from, to, count } = seam
  const { fromStep, toStep } = seam
  let changes = 0
  if (fromStep === 1 && toStep === 1 && ((from | to) & 31) === 0) {
    for (; count >= 32; count -= 32, from += 32, to += 32) {
      changes |= words[origin + (to >> 5)] ^ words[origin + (from >> 5)]
      words[origin + (to >> 5)] = words[origin + (from >> 5)]
    }
  }
  if (fromStep === toStep && (toStep & 31) === 0) {
    const gap = (from >> 5) - (to >> 5)
    for (let at = origin + (to >> 5); count > 0; count--, at += toStep >> 5) {
      const change = ((words[at + gap] >>> from) ^ (words[at] >>> to)) & 1
      words[at] ^= change << to
      changes |= change
    }
  }
  for (; count > 0; count--, from += fromStep, to += toStep) {
    const old = words[origin + (to >> 5)]
    const change = ((words[origin + (from >> 5)] >>> from) ^ (old >>> to)) & 1
    words[origin + (to >> 5)] = old ^ (change << to)
    changes |= change
  }
  return changes !== 0
}

export function clearSeam(words: Int32Array, origin: number, { to, toStep, count }: Seam): void {
  for (let i = 0, bit = to; i < count; i++, bit += toStep) words[origin + (bit >> 5)] &= ~(1 << bit)
}
