import { type Edit, isSoup, type Start, type TwinEdit } from './engine.ts'
import type { Pattern } from './pattern.ts'
import type { Place } from './rect.ts'
import { type World, worldIn } from './rule.ts'
import { soupOf, type SoupSettings, worldOf } from './settings.ts'

/** How a run begins. Runs are told apart by this object's identity. */
export interface Origin {
  readonly world: World
  readonly start: Start
  readonly soup?: SoupSettings
  readonly about?: Pick<Pattern, 'name' | 'author' | 'comments'>
}

interface TimedEdit {
  readonly generation: bigint
  readonly edit: Edit | TwinEdit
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

/** One generation of one timeline, and so one board. Whatever is known about a board carries the moment it is true of. */
export interface Moment {
  readonly timeline: Timeline
  readonly generation: bigint
}

/** The last thing that shaped a board. An edit is only ever made after one past, so its identity stands for all of that. */
export type Influence = TimedEdit | Origin

export function soupTimeline(soup: SoupSettings): Timeline {
  return { origin: { world: worldOf(soup), start: soupOf(soup), soup }, edits: [] }
}

export function patternTimeline({ rule, grid, strip, cells, generation, ...about }: Pattern): Timeline {
  return { origin: { world: worldIn({ rule, grid, strip }), start: { cells, generation }, about }, edits: [] }
}

export function firstGeneration({ origin: { start } }: Timeline): bigint {
  return isSoup(start) ? 0n : start.generation
}

/** The generation from which a timeline runs undisturbed. */
export function lastEditAt(timeline: Timeline): bigint {
  return timeline.edits.at(-1)?.generation ?? firstGeneration(timeline)
}

/** The influence on a board that includes the first `applied` edits, by default all of them. */
export function lastInfluence({ origin, edits }: Timeline, applied = edits.length): Influence {
  return applied === 0 ? origin : edits[applied - 1]
}

/** How many of its timeline's edits a moment's board includes. */
function editsBy({ timeline, generation }: Moment): number {
  return timeline.edits.findLastIndex((edit) => edit.generation <= generation) + 1
}

export function influenceAt(moment: Moment): Influence {
  return lastInfluence(moment.timeline, editsBy(moment))
}

/** Whether a timeline passes through a moment, which may have been met on another timeline with the same past. */
export function passesThrough(timeline: Timeline, moment: Moment): boolean {
  return influenceAt({ timeline, generation: moment.generation }) === influenceAt(moment)
}

export function isSameMoment(a: Moment, b: Moment): boolean {
  return a.generation === b.generation && passesThrough(a.timeline, b)
}

/** The moment with edits made at it. Edits that had been made later in the run are dropped. */
export function withEdits(moment: Moment, edits: readonly (Edit | TwinEdit)[]): Moment {
  const { timeline, generation } = moment
  const kept = timeline.edits.slice(0, editsBy(moment))
  return {
    generation,
    timeline: { ...timeline, edits: [...kept, ...edits.map((edit) => ({ generation, edit }))] },
  }
}

/** The soup that alone gives a moment's board, if there is one. */
export function soupBehind(moment: Moment): SoupSettings | undefined {
  const { origin, edits } = moment.timeline
  return edits.slice(0, editsBy(moment)).every(({ edit }) => edit.kind === 'twin') ? origin.soup : undefined
}

/** Where and when a twin branched off. */
export interface Twin extends Place {
  readonly generation: bigint
}

/** The twin that a moment's board has, if any. It `isPure` if the two have not been edited since. */
export function twinAt(moment: Moment): (Twin & { readonly isPure: boolean }) | undefined {
  const edits = moment.timeline.edits.slice(0, editsBy(moment))
  const last = edits.findLast(({ edit }) => edit.kind === 'twin')
  if (last?.edit.kind !== 'twin' || !last.edit.cell) return undefined
  return { ...last.edit.cell, generation: last.generation, isPure: last === edits.at(-1) }
}

/** A timeline with a twin, if a cell is given, that branches off at a generation or else at the start. */
export function withTwin(timeline: Timeline, twin?: Place & Partial<Twin>): Timeline {
  if (!twin) return timeline
  const { x, y, generation = firstGeneration(timeline) } = twin
  return withEdits({ timeline, generation }, [{ kind: 'twin', cell: { x, y } }]).timeline
}

/** Whether the user has worked on a timeline. Stirring and twins are not work. */
export function isWorkedOn({ edits }: Timeline): boolean {
  return edits.some(({ edit }) => edit.kind !== 'twin' && !edit.casual)
}

/** Whether a timeline is more than a soup, stirred or not. */
export function isDrawing(timeline: Timeline): boolean {
  return !timeline.origin.soup || isWorkedOn(timeline)
}
