// Soups are a stored format: a link holds only the seed, so no change here may alter a single cell.
// shaders/seed.frag.glsl makes the same words on the GPU.
import { type Bitmap, createBitmap } from './bitmap.ts'
import { spanMask } from './bits.ts'
import { fromBitmap } from './cell-store.ts'
import { type Cells, toBitmap } from './cells.ts'
import { CapacityError } from './errors.ts'
import { formatCount } from './numbers.ts'
import type { Grid } from './grid.ts'
import { MAX_SHAPED_SOUP_CELLS } from './limits.ts'
import { centredRect, type Rect } from './rect.ts'
import { reflect, rotate } from './reshape.ts'

export const SYMMETRIES = ['none', 'mirror', 'mirror4', 'mirror8', 'diagonal', 'rotate2', 'rotate4'] as const
export type Symmetry = (typeof SYMMETRIES)[number]

/** A rectangle of random cells, centred on the origin. */
export interface Soup {
  readonly width: number
  readonly height: number
  readonly seed: string
  /** From 0 to 1. Raising it only adds cells. */
  readonly density: number
  readonly symmetry: Symmetry
}

/** Each cell draws a number of this many bits, and lives if that is below the threshold. */
export const DENSITY_BITS = 24

/** A soup's seed and density as the integers that the hash works on. */
export interface SoupKey {
  readonly a: number
  readonly b: number
  readonly threshold: number
}

/** A bijection on 32-bit words, with Chris Wellons's "lowbias32" constants. */
function mix(word: number): number {
  let x = Math.imul(word ^ (word >>> 16), 0x7feb352d)
  x = Math.imul(x ^ (x >>> 15), 0x846ca68b)
  return x ^ (x >>> 16)
}

export function soupKey({ seed, density }: Pick<Soup, 'seed' | 'density'>): SoupKey {
  let [a, b] = [0x51333e12, 0x0b3523ff]
  for (const byte of new TextEncoder().encode(seed.normalize('NFC'))) {
    a = mix(a ^ byte)
    b = mix(b + a)
  }
  return { a, b, threshold: Math.round(density * 2 ** DENSITY_BITS) }
}

/** 32 cells at once: each hash gives one bit of all 32 numbers, compared from the lowest bit that matters. */
function soupWord({ a, b, threshold }: SoupKey, column: number, y: number): number {
  if (threshold >= 2 ** DENSITY_BITS) return -1
  const place = mix(mix(((y << 16) | column) ^ a) + b)
  let below = 0
  for (let bit = 0; bit < DENSITY_BITS; bit++) {
    if ((threshold >> bit) & 1) below |= mix(place + Math.imul(bit, 0x9e3779b9))
    else if (below !== 0) below &= mix(place + Math.imul(bit, 0x9e3779b9))
  }
  return below
}

/** A soup with no symmetry. Row y is filled up to `rowLength(y)` cells. */
export function soupBitmap(
  key: SoupKey,
  width: number,
  height: number,
  rowLength = (_y: number): number => width,
): Bitmap {
  const bitmap = createBitmap(width, height)
  for (let y = 0; y < height; y++) {
    const length = rowLength(y)
    for (let column = 0; column * 32 < length; column++) {
      bitmap.words[y * bitmap.stride + column] = soupWord(key, column, y) & spanMask(0, length - column * 32)
    }
  }
  return bitmap
}

type Image = (cells: Cells, frame: Rect) => Cells
const flipX: Image = (cells, frame) => reflect(cells, 'flipX', frame)
const flipY: Image = (cells, frame) => reflect(cells, 'flipY', frame)
const transpose: Image = (cells, frame) => reflect(cells, 'transpose', frame)
const halfTurn: Image = (cells, frame) => flipX(flipY(cells, frame), frame)
const half = (side: number): number => Math.ceil(side / 2)

/** For each symmetry, the part of a w×h soup that is random, and the images that complete it. */
const SHAPES: Record<Symmetry, { row: (y: number, w: number, h: number) => number; images: Image[] }> = {
  none: { row: (_y, w) => w, images: [] },
  mirror: { row: (_y, w) => half(w), images: [flipX] },
  mirror4: { row: (y, w, h) => (y < half(h) ? half(w) : 0), images: [flipX, flipY] },
  mirror8: { row: (y, _w, h) => (y < half(h) ? y + 1 : 0), images: [transpose, flipX, flipY] },
  diagonal: { row: (y) => y + 1, images: [transpose] },
  rotate2: { row: (y, w, h) => (2 * y + 1 < h ? w : 2 * y + 1 === h ? half(w) : 0), images: [halfTurn] },
  rotate4: {
    row: (y, w, h) => (2 * y + 1 < h ? w >> 1 : 2 * y + 1 === h ? half(w) : 0),
    images: [rotate, halfTurn],
  },
}

/** Whether a soup simply fills a grid, so that the board can seed itself. Any other is made by `soupCells`. */
export function fillsGrid(soup: Soup, grid: Grid | null): boolean {
  return soup.symmetry === 'none' && soup.width === grid?.width && soup.height === grid.height
}

function checkShapedSoup({ width, height }: Soup): void {
  if (width * height <= MAX_SHAPED_SOUP_CELLS) return
  throw new CapacityError(
    `A patch, symmetric or unbounded soup of ${width}×${height} is too large: the limit is ${formatCount(MAX_SHAPED_SOUP_CELLS)} cells.`,
  )
}

/** Any soup as cells. A symmetry that swaps x and y fills the largest square that fits. */
export function soupCells(soup: Soup): Cells {
  checkShapedSoup(soup)
  const { row, images } = SHAPES[soup.symmetry]
  const side = images.includes(transpose) || images.includes(rotate) ? Math.min(soup.width, soup.height) : 0
  const [width, height] = [side || soup.width, side || soup.height]
  const frame = centredRect(width, height)
  const bitmap = soupBitmap(soupKey(soup), width, height, (y) => row(y, width, height))
  for (const image of images) {
    const { words } = toBitmap(image(fromBitmap(bitmap, frame.x, frame.y), frame), frame)
    for (let i = 0; i < words.length; i++) bitmap.words[i] |= words[i]
  }
  return fromBitmap(bitmap, frame.x, frame.y)
}
