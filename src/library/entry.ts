import type { Area } from '../core/rect.ts'

export const CATEGORIES = [
  'Still lifes',
  'Oscillators',
  'Spaceships',
  'Methuselahs',
  'Guns',
  'Eaters',
  'Puffers',
  'Computing',
  'Other rules',
] as const
type Category = (typeof CATEGORIES)[number]

/** What a pattern does under its rule on the unbounded plane. The tests prove every claim by running it. */
export type Claim =
  /** It first returns after `period` generations, moved by (dx, dy): a still life, oscillator or spaceship. */
  | { readonly kind: 'repeats'; readonly period: number; readonly dx: number; readonly dy: number }
  /** From generation `lifespan` on, only ash and escaping gliders remain. `population` is the count then. */
  | { readonly kind: 'settles'; readonly lifespan: number; readonly population: number }
  /** It stays in place and fires one glider every `period` generations. */
  | { readonly kind: 'gun'; readonly period: number }
  /** It is still, and is left whole by a south-east glider on any of this many neighbouring diagonals. */
  | { readonly kind: 'eater'; readonly lanes: number }
  /** Its front moves by (dx, dy) every `period` generations, and what it leaves behind grows without end. */
  | { readonly kind: 'puffer'; readonly period: number; readonly dx: number; readonly dy: number }
  /** From generation `from` on, it gains `cells` cells every `period` generations. */
  | { readonly kind: 'highway'; readonly from: number; readonly period: number; readonly cells: number }
  /**
   * Erasing the eater in one of `switches` turns that input on. Gliders then reach the eater at `output` if
   * `truthTable[i]` is 1, where bit n of i is input n. Areas are measured from the pattern's top-left cell.
   */
  | {
      readonly kind: 'circuit'
      readonly period: number
      readonly switches: readonly Area[]
      readonly output: Area
      readonly truthTable: readonly (0 | 1)[]
    }

export interface LibraryEntry {
  readonly name: string
  /** Other names that people search for. */
  readonly aliases?: string
  readonly category: Category
  /** One line for a beginner. */
  readonly about: string
  /** With the year, where that is known. */
  readonly discoverer: string
  /** The cells, as RLE with no header. */
  readonly rle: string
  /** By default Life. */
  readonly rule?: string
  readonly claim: Claim
  /** For a construction: where its parts are, and what to try. */
  readonly notes?: string
}
