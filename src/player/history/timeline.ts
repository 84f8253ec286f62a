import type { Edit, Start } from '../../core/engine.ts'
import { isSoup } from '../../core/engine.ts'
import { gridSuffix } from '../../core/grid.ts'
import type { Pattern } from '../../core/pattern.ts'
import type { World } from '../../core/rule.ts'
import { soupOf, type SoupSettings, worldOf } from '../../core/settings.ts'

/** How a run begins. Runs are told apart by this object's identity. */
export interface Origin {
  readonly world: World
  readonly start: Start
  readonly soup?: SoupSettings
  readonly about?: Pick<Pattern, 'name' | 'author' | 'comments'>
}

export interface TimedEdit {
  readonly generation: bigint
  readonly edit: Edit
}

/**
 * Everything that decides a run: where it began and what was done to it. Any generation can be had again from this
 * alone. It is immutable, so undo only has to keep an old one.
 */
export interface Timeline {
  readonly origin: Origin
  /** In order. The board at a generation includes the edits made at that generation. */
  readonly edits: readonly TimedEdit[]
}

export function soupTimeline(soup: SoupSettings): Timeline {
  return { origin: { world: worldOf(soup), start: soupOf(soup), soup }, edits: [] }
}

export function patternTimeline({ rule, grid, cells, generation, ...about }: Pattern): Timeline {
  return { origin: { world: { rule, grid }, start: { cells, generation }, about }, edits: [] }
}

export function firstGeneration({ origin: { start } }: Timeline): bigint {
  return isSoup(start) ? 0n : start.generation
}

/** The soup that alone gives the board at a generation, if there is one. */
export function soupBehind({ origin, edits }: Timeline, generation: bigint): SoupSettings | undefined {
  return edits.length > 0 && edits[0].generation <= generation ? undefined : origin.soup
}

/** Whether a timeline holds work that no seed can bring back. */
export function isDrawing({ origin, edits }: Timeline): boolean {
  return !origin.soup || edits.length > 0
}

/** A world as Golly writes it, which also serves to compare two. */
export function worldName({ rule, grid }: World): string {
  return rule.name + gridSuffix(grid)
}
