import { formatCount } from '../../core/numbers.ts'
import type { Place, Rect } from '../../core/rect.ts'

/** What has been done to some cells since they were picked up. */
export interface Travel {
  readonly dx: bigint
  readonly dy: bigint
  readonly steps: number
}

export const UNMOVED: Travel = { dx: 0n, dy: 0n, steps: 0 }

const signed = (value: bigint): string => `${value > 0n ? '+' : ''}${value}`

/** As in "x 12, y -3 · 36×9 at (0, 0) · moved +4, -1 · stepped 15". */
export function describeMeasures(cursor: Place | null, box: Rect | null, { dx, dy, steps }: Travel): string {
  const parts = [
    cursor && `x ${cursor.x}, y ${cursor.y}`,
    box && `${formatCount(box.width)}×${formatCount(box.height)} at (${box.x}, ${box.y})`,
    (dx !== 0n || dy !== 0n) && `moved ${signed(dx)}, ${signed(dy)}`,
    steps > 0 && `stepped ${formatCount(steps)}`,
  ]
  return parts.filter(Boolean).join(' · ')
}
