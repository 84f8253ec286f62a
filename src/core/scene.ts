import type { PaletteName } from './palettes.ts'
import type { Pattern } from './pattern.ts'
import type { SoupSettings } from './settings.ts'

/** Where the camera looks. The centre of the view is `fractionX` (0 to 1) of the way across cell `x`, and so for y. */
export interface Viewpoint {
  readonly x: bigint
  readonly y: bigint
  readonly fractionX: number
  readonly fractionY: number
  /** CSS pixels a cell. */
  readonly zoom: number
}

/** A moment of a run and how it was shown: what a link, a PNG and a saved board carry. It has a soup, a pattern or both. */
export interface Scene {
  readonly generation: bigint
  /** Present if running this soup to `generation` gives the board. */
  readonly soup?: SoupSettings
  /** The board itself, at `generation`. */
  readonly pattern?: Pattern
  readonly viewpoint?: Viewpoint
  readonly palette?: PaletteName
}

/** Population against generation, at some of a run's generations, in order. */
export interface Populations {
  readonly generations: readonly number[]
  readonly populations: readonly number[]
}
