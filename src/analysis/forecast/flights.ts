// Follows the gliders of a run from frame to frame.
import { type Bitmap, getCell } from '../../core/bitmap.ts'
import { oriented } from '../../core/soup.ts'
import { FRAME, PATCH, patchesAlong, type Spot } from './activity.ts'

/** A glider's 3×3 box moves this far across and down between two frames. */
export const CELLS_A_FRAME = FRAME / 4
/** Between two frames, a glider leaves five cells and fills five. */
const GLIDER_CHANGES = 10

/** A glider that was seen in each of some frames. The spot is the corner of its box in the last. */
export interface Flight extends Spot {
  readonly first: number
  readonly last: number
  readonly dx: number
  readonly dy: number
}

/** The two shapes of a glider that flies right and down. The other phases are their reflections. */
const SHAPES = ['.o...oooo', 'o.o.oo.o.']

/** Each glider's heading, by the bits of the 5×5 square that it is alone in. */
const HEADINGS = new Map(
  SHAPES.flatMap((shape) =>
    Array.from({ length: 8 }, (_, turn) => {
      const cells = Array.from(shape).flatMap((cell, i) =>
        cell === 'o' ? [oriented(i % 3, Math.floor(i / 3), 3, 3, turn)] : [],
      )
      const bits = cells.reduce((sum, [x, y]) => sum | (1 << (5 * (y + 1) + x + 1)), 0)
      const [dx, dy] = oriented(2, 2, 3, 3, turn).map((end) => end - 1)
      return [bits, { dx, dy }] as const
    }),
  ),
)

/** Every flight that ends, given each frame and the changes that follow it. */
export function findFlights(frames: readonly Bitmap[], changes: readonly Uint16Array[]): Flight[] {
  const ended: Flight[] = []
  let flying = new Map<string, Flight>()
  changes.forEach((patches, frame) => {
    const next = new Map<string, Flight>()
    for (const glider of glidersIn(frames[frame], patches)) {
      const { x, y, dx, dy } = glider
      const key = [x, y, dx, dy].join()
      const flight = { ...glider, first: flying.get(key)?.first ?? frame, last: frame }
      next.set([x + CELLS_A_FRAME * dx, y + CELLS_A_FRAME * dy, dx, dy].join(), flight)
      flying.delete(key)
    }
    ended.push(...flying.values())
    flying = next
  })
  return ended
}

/** The gliders that begin in a patch where little else changes. */
function* glidersIn(board: Bitmap, changes: Uint16Array): Generator<Omit<Flight, 'first' | 'last'>> {
  const { width, height } = board
  for (const [patch, count] of changes.entries()) {
    if (count === 0 || count > GLIDER_CHANGES) continue
    const [left, top] = [patch % patchesAlong(width), Math.floor(patch / patchesAlong(width))]
    for (let y = Math.max(1, top * PATCH); y < Math.min(height - 3, (top + 1) * PATCH); y++) {
      for (let first = Math.max(3, left * PATCH); first < Math.min(width - 3, (left + 1) * PATCH); first++) {
        if (!getCell(board, first, y) || getCell(board, first - 1, y)) continue
        for (let x = first - 2; x <= first; x++) {
          let bits = 0
          for (let i = 0; i < 25; i++) bits |= getCell(board, x - 1 + (i % 5), y - 1 + Math.floor(i / 5)) << i
          const heading = HEADINGS.get(bits)
          // Each is found from its first cell alone.
          if (heading && (bits & -bits) === 1 << (6 + first - x)) yield { x, y, ...heading }
        }
      }
    }
  }
}
