// Sparks are a stored format, as soups are: a link holds only the seed and the rate, so no change here may move one.
import type { Bitmap } from './bitmap.ts'
import type { Rect } from './rect.ts'
import { mix, oriented, type SoupKey, type Symmetry, SYMMETRY_IMAGES } from './soup.ts'

/** R-pentominoes that fall on a soup as it runs, at places that its seed decides. */
export interface Sparks {
  /** How many fall in a generation, for each 2^20 cells. */
  readonly rate: number
  readonly key: SoupKey
  readonly rect: Rect
  readonly symmetry: Symmetry
}

/** They fall in batches, on each multiple of this generation, so that deep kernels and skipping still work. */
export const SPARK_PERIOD = 32
export const MAX_SPARK_RATE = 100

/** Each spark's five cells follow one another in a list, as x and y. */
export const SPARK_LENGTH = 10

const R_PENTOMINO = [1, 0, 2, 0, 0, 1, 1, 1, 1, 2]

/** The generations from this one to the next batch. */
export function generationsToSparks(generation: bigint): number {
  return SPARK_PERIOD - Number(generation % BigInt(SPARK_PERIOD))
}

/** The cells that a batch brings to life, measured from the corner of `origin`. */
export function sparkCells(
  { rate, key, rect, symmetry }: Sparks,
  generation: bigint,
  origin: Rect,
): Int32Array {
  const [width, height, left, top] = [rect.width, rect.height, rect.x - origin.x, rect.y - origin.y].map(
    Number,
  )
  const images = SYMMETRY_IMAGES[symmetry]
  const batch = Number((generation / BigInt(SPARK_PERIOD)) % 2n ** 32n)
  const each =
    Math.min(width, height) < 3 ? 0 : (rate * SPARK_PERIOD * width * height) / 2 ** 20 / images.length
  const cells = new Int32Array(
    (Math.floor(batch * each) - Math.floor((batch - 1) * each)) * images.length * SPARK_LENGTH,
  )
  let hash = mix(mix(batch ^ key.b) + key.a)
  const below = (limit: number): number => (mix((hash += 0x9e3779b9)) >>> 0) % limit
  for (let at = 0; at < cells.length;) {
    const [x, y, turn] = [below(width - 2), below(height - 2), below(8)]
    for (const image of images) {
      for (let i = 0; i < SPARK_LENGTH; i += 2) {
        const [dx, dy] = oriented(R_PENTOMINO[i], R_PENTOMINO[i + 1], 3, 3, turn)
        const [across, down] = oriented(x + dx, y + dy, width, height, image)
        cells[at++] = left + across
        cells[at++] = top + down
      }
    }
  }
  return cells
}

/** Puts some cells of a bitmap in state 1. */
export function drawSparks({ words, stride, height }: Bitmap, cells: Int32Array): void {
  for (let i = 0; i < cells.length; i += 2) {
    const [first, bit] = [cells[i + 1] * stride + (cells[i] >> 5), 1 << cells[i]]
    for (let at = first; at < words.length; at += stride * height) words[at] &= ~bit
    words[first] |= bit
  }
}
