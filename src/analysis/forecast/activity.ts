// Where and when a run changes, coarsely. Places are in cells from the board's top-left corner.
import { type Bitmap, occupied } from '../../core/bitmap.ts'
import { clamp, popcount } from '../../core/bits.ts'

/** The generations between two frames. Nearly every oscillator that a soup leaves has a period that divides this. */
export const FRAME = 60
export const PATCH = 16

export interface Spot {
  readonly x: number
  readonly y: number
}

export interface Activity {
  readonly width: number
  readonly height: number
  /** For each frame but the last, how many cells of each patch differ in the next. */
  readonly changes: readonly Uint16Array[]
}

export const patchesAlong = (cells: number): number => Math.ceil(cells / PATCH)

export function changesBetween(before: Bitmap, after: Bitmap): Uint16Array {
  const { width, height, stride } = after
  const columns = patchesAlong(width)
  const changes = new Uint16Array(columns * patchesAlong(height))
  const differing = { ...after, words: after.words.map((word, i) => word ^ before.words[i]) }
  for (let y = 0, at = 0; y < height; y++) {
    for (let patch = Math.floor(y / PATCH) * columns, x = 0; x < stride; x++, at++, patch += 2) {
      const word = occupied(differing, at)
      if (word & 0xffff) changes[patch] += popcount(word & 0xffff)
      if (word >>> 16) changes[patch + 1] += popcount(word >>> 16)
    }
  }
  return changes
}

/** The changes in the patches that reach within `reach` cells of a spot, across and down. */
export function changesNear(
  { width, height, changes }: Activity,
  frame: number,
  { x, y }: Spot,
  reach: number,
): number {
  const patchAt = (cell: number, length: number): number => Math.floor(clamp(cell, 0, length - 1) / PATCH)
  const [patches, columns] = [changes.at(frame), patchesAlong(width)]
  let sum = 0
  for (let row = patchAt(y - reach, height); patches && row <= patchAt(y + reach, height); row++)
    for (let column = patchAt(x - reach, width); column <= patchAt(x + reach, width); column++)
      sum += patches[row * columns + column]
  return sum
}

/** The spot whose surroundings stay busiest through some frames, and the fewest changes that they have in any. */
export function busiestSpot(activity: Activity, first: number, last: number, reach: number): [Spot, number] {
  const step = PATCH * Math.max(1, Math.floor(reach / PATCH / 2))
  let best: [Spot, number] = [{ x: activity.width / 2, y: activity.height / 2 }, 0]
  for (let y = PATCH / 2; y < activity.height; y += step) {
    for (let x = PATCH / 2; x < activity.width; x += step) {
      let least = Infinity
      for (let frame = first; frame <= last && least > best[1]; frame++)
        least = Math.min(least, changesNear(activity, frame, { x, y }, reach))
      if (least > best[1]) best = [{ x, y }, least]
    }
  }
  return best
}
