import { byteSize, type Cells } from './cells.ts'
import type { Snapshot } from './engine.ts'
import type { PaletteName } from './palettes.ts'
import type { Pattern } from './pattern.ts'
import type { Rule } from './rule.ts'
import type { SoupSettings } from './settings.ts'
import type { Styling } from './style.ts'
import { patternTimeline, soupTimeline, type Timeline } from './timeline.ts'

/** Where the camera looks. The centre of the view is `fractionX` (0 to 1) of the way across cell `x`, and so for y. */
export interface Viewpoint {
  readonly x: bigint
  readonly y: bigint
  readonly fractionX: number
  readonly fractionY: number
  /** CSS pixels a cell. */
  readonly zoom: number
}

/** A moment of a run and how it was shown: what a link, a PNG and a saved board carry. It has a soup, a pattern or a history. */
export interface Scene {
  readonly generation: bigint
  /** Present if running this soup to `generation` gives the board. */
  readonly soup?: SoupSettings
  /** The board itself, at `generation`. */
  readonly pattern?: Pattern
  readonly history?: History
  readonly viewpoint?: Viewpoint
  readonly palette?: PaletteName
  readonly styling?: Styling
}

/** Population against generation, at some of a run's generations, in order. */
export interface Populations {
  readonly generations: readonly number[]
  readonly populations: readonly number[]
}

/** A whole run, past and future, and what is known of it. */
export interface History {
  readonly timeline: Timeline
  /** A board to replay from, which includes the first `applied` edits. */
  readonly checkpoint?: Snapshot & { readonly applied: number }
  readonly populations: Populations
}

export const NO_POPULATIONS: Populations = { generations: [], populations: [] }

export function timelineOf({ soup, pattern, history }: Omit<Scene, 'generation'>): Timeline {
  return history?.timeline ?? (soup ? soupTimeline(soup) : patternTimeline(pattern!))
}

export function ruleOf({ soup, pattern, history }: Scene): Rule {
  return (soup ?? pattern ?? history!.timeline.origin.world).rule
}

/** Every tree of cells in a scene. */
export function cellsIn({ pattern, history }: Scene): Cells[] {
  const edits = history?.timeline.edits.map(({ edit }) => edit) ?? []
  const parts = [pattern, history?.timeline.origin.start, ...edits, history?.checkpoint]
  return parts.flatMap((part) => (part && 'cells' in part ? part.cells : []))
}

export function cellBytesIn(scene: Scene): number {
  return cellsIn(scene).reduce((sum, cells) => sum + byteSize(cells), 0)
}
