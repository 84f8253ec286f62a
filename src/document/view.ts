import type { Place } from '../core/rect.ts'

/** The middle of a view is `fractionX` (0 to 1) of the way across cell `x`, and so for y. */
export interface Centre extends Place {
  readonly fractionX: number
  readonly fractionY: number
}

/** What is in sight: a rectangle of cells, which fits any screen, or else a scale in CSS pixels a cell. */
export type View = Centre & ({ readonly width: number; readonly height: number } | { readonly zoom: number })
