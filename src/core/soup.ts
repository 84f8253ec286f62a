// Soups are a stored format: a link holds only the seed, so no change here may alter a single cell.
// shaders/seed.frag.glsl makes the same words on the GPU.
import { type Bitmap, createBitmap, planeBits, planesFor } from './bitmap.ts'
import { lowestBit, spanMask } from './bits.ts'
import { fromBitmap } from './cell-store.ts'
import { type Cells, toBitmap } from './cells.ts'
import { CapacityError } from './errors.ts'
import { formatCount } from './numbers.ts'
import type { Grid } from './grid.ts'
import { MAX_SHAPED_SOUP_CELLS } from './limits.ts'
import { centredRect, type Rect } from './rect.ts'
import { reflect } from './reshape.ts'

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
  /** For a rule table: each cell is in a random state below this, where otherwise it is in state 1. */
  readonly states?: number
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
export function mix(word: number): number {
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
export function soupWord({ a, b, threshold }: SoupKey, column: number, y: number): number {
  if (threshold >= 2 ** DENSITY_BITS) return -1
  const place = mix(mix(((y << 16) | column) ^ a) + b)
  let below = 0
  for (let bit = lowestBit(threshold | (1 << DENSITY_BITS)); bit < DENSITY_BITS; bit++) {
    if ((threshold >> bit) & 1) below |= mix(place + Math.imul(bit, 0x9e3779b9))
    else if (below !== 0) below &= mix(place + Math.imul(bit, 0x9e3779b9))
  }
  return below
}

/** Writes a soup with no symmetry into an empty bitmap. Row y is filled up to `rowLength(y)` cells. */
export function drawSoup(bitmap: Bitmap, key: SoupKey, rowLength: (y: number) => number): void {
  for (let y = 0; y < bitmap.height; y++) {
    const length = rowLength(y)
    for (let column = 0; column * 32 < length; column++) {
      bitmap.words[y * bitmap.stride + column] = soupWord(key, column, y) & spanMask(0, length - column * 32)
    }
  }
}

export function soupBitmap(
  key: SoupKey,
  width: number,
  height: number,
  rowLength = (_y: number): number => width,
): Bitmap {
  const bitmap = createBitmap(width, height)
  drawSoup(bitmap, key, rowLength)
  return bitmap
}

/** The flags of an orientation, as in shaders/images.glsl. x and y change places first. */
const [FLIP_X, FLIP_Y, TRANSPOSE] = [1, 2, 4]

/** The orientations in which a soup's random part is laid over itself. */
export const SYMMETRY_IMAGES: Record<Symmetry, readonly number[]> = {
  none: [0],
  mirror: [0, FLIP_X],
  mirror4: [0, FLIP_X, FLIP_Y, FLIP_X | FLIP_Y],
  mirror8: [0, 1, 2, 3, 4, 5, 6, 7],
  diagonal: [0, TRANSPOSE],
  rotate2: [0, FLIP_X | FLIP_Y],
  rotate4: [0, FLIP_X | FLIP_Y, TRANSPOSE | FLIP_X, TRANSPOSE | FLIP_Y],
}

/** Where a cell of a rectangle lies in one of its orientations. */
export function oriented(
  x: number,
  y: number,
  width: number,
  height: number,
  flags: number,
): [number, number] {
  const [across, down] = flags & TRANSPOSE ? [y, x] : [x, y]
  return [flags & FLIP_X ? width - 1 - across : across, flags & FLIP_Y ? height - 1 - down : down]
}

/** From a soup's top-left corner: some rows of `length` cells, or in a triangle as far as the diagonal, and one more. */
export interface RandomPart {
  readonly rows: number
  readonly length: number
  readonly isTriangle: boolean
  readonly lastLength: number
}

/** Where a soup lies. A symmetry that swaps x and y fills the largest square that fits. */
export function soupRect({ width, height, symmetry }: Soup): Rect {
  const side = SYMMETRY_IMAGES[symmetry].some((image) => image & TRANSPOSE) ? Math.min(width, height) : 0
  return centredRect(side || width, side || height)
}

export function randomPart(soup: Soup): RandomPart {
  const [w, h] = [soupRect(soup).width, soupRect(soup).height].map(Number)
  const [halfW, halfH] = [Math.ceil(w / 2), Math.ceil(h / 2)]
  const whole = { rows: h, length: w, isTriangle: false, lastLength: 0 }
  const turned = { rows: h >> 1, lastLength: h % 2 === 1 ? halfW : 0 }
  const parts: Record<Symmetry, Partial<RandomPart>> = {
    none: {},
    mirror: { length: halfW },
    mirror4: { rows: halfH, length: halfW },
    mirror8: { rows: halfH, length: halfW, isTriangle: true },
    diagonal: { isTriangle: true },
    rotate2: turned,
    rotate4: { ...turned, length: w >> 1 },
  }
  return { ...whole, ...parts[soup.symmetry] }
}

/** Whether a soup simply fills a grid, so that the board can seed itself. */
export function fillsGrid(soup: Soup, grid: Grid | null): boolean {
  return soup.symmetry === 'none' && !soup.states && soup.width === grid?.width && soup.height === grid.height
}

export function checkShapedSoup({ width, height }: Soup): void {
  if (width * height <= MAX_SHAPED_SOUP_CELLS) return
  throw new CapacityError(
    `A patch, symmetric or unbounded soup of ${width}×${height} is too large: the limit is ${formatCount(MAX_SHAPED_SOUP_CELLS)} cells.`,
  )
}

/** Any soup as cells. */
export function soupCells(soup: Soup): Cells {
  checkShapedSoup(soup)
  const [frame, { rows, length, isTriangle, lastLength }] = [soupRect(soup), randomPart(soup)]
  const rowLength = (y: number): number =>
    y < rows ? (isTriangle ? y + 1 : length) : y === rows ? lastLength : 0
  const live = soupBitmap(soupKey(soup), Number(frame.width), Number(frame.height), rowLength)
  const bitmap = soup.states ? inRandomStates(live, soupKey(soup), soup.states) : live
  const part = fromBitmap(bitmap, frame.x, frame.y)
  if (soup.symmetry === 'none') return part
  for (const orientation of SYMMETRY_IMAGES[soup.symmetry].slice(1)) {
    const steps = (['flipX', 'flipY', 'transpose'] as const).filter((_, bit) => (orientation >> bit) & 1)
    const { words } = toBitmap(
      steps.reduce((cells, how) => reflect(cells, how, frame), part),
      frame,
    )
    for (let i = 0; i < words.length; i++) bitmap.words[i] |= words[i]
  }
  return fromBitmap(bitmap, frame.x, frame.y)
}

function inRandomStates({ width, height, stride, words }: Bitmap, { a, b }: SoupKey, states: number): Bitmap {
  const bitmap = createBitmap(width, height, planesFor(states))
  for (let y = 0, at = 0; y < height; y++) {
    for (let column = 0; column < stride; column++, at++) {
      for (let word = words[at]; word !== 0; word &= word - 1) {
        const hash = mix(mix(((y << 16) | (32 * column + lowestBit(word))) ^ b) + a) >>> 0
        for (
          let bits = planeBits(1 + (hash % (states - 1))), to = at;
          bits !== 0;
          bits >>= 1, to += words.length
        )
          bitmap.words[to] |= word & -word & -(bits & 1)
      }
    }
  }
  return bitmap
}
