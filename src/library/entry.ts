import type { Notes } from '../core/notes.ts'
import type { Pattern } from '../core/pattern.ts'
import { parsePattern } from '../formats/patterns/parse.ts'

export const CATEGORIES = [
  'Still lifes',
  'Oscillators',
  'Spaceships',
  'Methuselahs',
  'Guns',
  'Eaters',
  'Reflectors',
  'Puffers',
  'Computing',
  'Other rules',
] as const
export type Category = (typeof CATEGORIES)[number]

/** The corner of the glider `bo$2bo$3o!`, measured from a pattern's top-left cell. */
type Input = readonly [x: number, y: number]

/** What a pattern does under its rule on the unbounded plane. The tests prove every claim by running it. */
export type Claim =
  /** It first returns after `period` generations, moved by (dx, dy): a still life, oscillator or spaceship. */
  | { readonly kind: 'repeats'; readonly period: number; readonly dx: number; readonly dy: number }
  /** From generation `lifespan` on, only ash and escaping gliders remain. `population` is the count then. */
  | { readonly kind: 'settles'; readonly lifespan: number; readonly population: number }
  /** It stays in place and fires one glider every `period` generations. */
  | { readonly kind: 'gun'; readonly period: number }
  /** It is still, and swallows a glider on any of these lanes and no other from the upper left. */
  | { readonly kind: 'eater'; readonly inputs: readonly Input[] }
  /** It repeats every `period` generations, and sends on `outputs` gliders for each of a stream that are `spacing` apart. */
  | {
      readonly kind: 'reflector'
      readonly period: number
      readonly inputs: readonly Input[]
      readonly outputs: number
      readonly spacing: number
    }
  /** Its front moves by (dx, dy) every `period` generations, and what it leaves behind grows without end. */
  | { readonly kind: 'puffer'; readonly period: number; readonly dx: number; readonly dy: number }
  /** From generation `from` on, it gains `cells` cells every `period` generations. */
  | { readonly kind: 'highway'; readonly from: number; readonly period: number; readonly cells: number }
  /** The lamp in its notes is lit if `truthTable[i]` is 1, where bit n of i is switch n. */
  | { readonly kind: 'circuit'; readonly period: number; readonly truthTable: readonly (0 | 1)[] }

export interface LibraryEntry {
  readonly name: string
  /** Other names that people search for. */
  readonly keywords?: string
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
  /** More about it, and what to try. */
  readonly description?: string
  /** Measured from its top-left cell. Without these, its claim gives it some: see explain.ts. */
  readonly notes?: Notes
}

/** An entry's cells, with their top-left corner at (0, 0). */
export function patternFor({
  name,
  about,
  discoverer,
  rle,
  rule = 'Life',
  description,
}: LibraryEntry): Pattern {
  return {
    ...parsePattern(`x = 0, y = 0, rule = ${rule}\n${rle}`),
    name,
    author: discoverer,
    comments: description ? [about, '', description] : [about],
  }
}
