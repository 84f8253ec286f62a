// What decides a run's cells. All of it is immutable, so undo only has to keep an old value.
import { type Edit, isSoup, type Start } from '../core/engine.ts'
import type { Pattern } from '../core/pattern.ts'
import type { Place } from '../core/rect.ts'
import { type World, worldIn } from '../core/rule.ts'
import { soupOf, type SoupSettings, worldOf } from '../core/settings.ts'
import { soupKey, soupRect } from '../core/soup.ts'
import type { Sparks } from '../core/sparks.ts'
import { newId } from './id.ts'
import type { Splash } from './splash.ts'

/** Identifies a version of a timeline. Two boards at the same revision and generation have the same cells. */
export type Revision = string

/** How a run begins. */
export interface Origin {
  readonly revision: Revision
  readonly world: World
  readonly start: Start
  readonly soup?: SoupSettings
}

/** From here on, a soup's sparks fall at another rate. */
interface SparkRate {
  readonly kind: 'sparks'
  readonly rate: number
}

/** A stir, or the flip of a switch, is made in play, and is no work that must be kept. */
export type BoardEdit = (Edit | Splash | SparkRate) & { readonly isStir?: boolean }

export interface TimedEdit {
  /** The revision that this edit makes. */
  readonly revision: Revision
  readonly generation: bigint
  readonly edit: BoardEdit
}

/** A copy of the board in which one cell is flipped at a generation, after the edits made then. Later edits go to both. */
export interface Twin extends Place {
  readonly generation: bigint
}

export interface Timeline {
  readonly origin: Origin
  /** In order. The board at a generation includes the edits made at that generation. */
  readonly edits: readonly TimedEdit[]
  /** It runs beside the board and changes none of its cells, so it is no edit and makes no revision. */
  readonly twin?: Twin
}

/** One generation of a timeline, and so one board. */
export interface Moment extends Timeline {
  readonly generation: bigint
}

export function soupTimeline(soup: SoupSettings): Timeline {
  return { origin: { revision: newId(), world: worldOf(soup), start: soupOf(soup), soup }, edits: [] }
}

export function patternTimeline(pattern: Pattern): Timeline {
  const { cells, generation } = pattern
  return { origin: { revision: newId(), world: worldIn(pattern), start: { cells, generation } }, edits: [] }
}

/** Only the moment, from anything that is one. */
export function momentOf({ origin, edits, twin, generation }: Moment): Moment {
  return { origin, edits, twin, generation }
}

export function firstGeneration({ origin: { start } }: Timeline): bigint {
  return isSoup(start) ? 0n : start.generation
}

/** The generation from which a timeline runs undisturbed. */
export function lastEditAt(timeline: Timeline): bigint {
  return timeline.edits.at(-1)?.generation ?? firstGeneration(timeline)
}

/** The revision that includes a timeline's first `applied` edits, by default all of them. */
export function revisionOf({ origin, edits }: Timeline, applied = edits.length): Revision | undefined {
  return (applied === 0 ? origin : edits.at(applied - 1))?.revision
}

/** The edits that a moment's board includes. */
export function editsBy({ edits, generation }: Moment): readonly TimedEdit[] {
  return edits.slice(0, edits.findLastIndex((edit) => edit.generation <= generation) + 1)
}

export function revisionAt(moment: Moment): Revision {
  return (moment.edits.findLast((edit) => edit.generation <= moment.generation) ?? moment.origin).revision
}

/** Whether a timeline passes through a moment, which may have been met on another timeline with the same past. */
export function passesThrough(timeline: Timeline, moment: Moment): boolean {
  return revisionAt({ ...timeline, generation: moment.generation }) === revisionAt(moment)
}

export function isSameTimeline(a: Timeline, b: Timeline): boolean {
  return a.origin === b.origin && a.edits === b.edits && a.twin === b.twin
}

export function isSameMoment(a: Moment, b: Moment): boolean {
  return a.generation === b.generation && passesThrough(a, b)
}

/** The twin, once it has begun. */
export function twinAt({ twin, generation }: Moment): Twin | undefined {
  return twin && twin.generation <= generation ? twin : undefined
}

/** The sparks that fall after a moment or, given only a timeline, after its last edit. */
export function sparksAt({ origin, edits, generation }: Timeline & Partial<Moment>): Sparks | undefined {
  const { soup, world } = origin
  const past = generation === undefined ? edits : editsBy({ origin, edits, generation })
  const rate = past.reduce((last, { edit }) => (edit.kind === 'sparks' ? edit.rate : last), soup?.sparks)
  if (!soup || !rate) return undefined
  const area = { ...soupOf(soup), ...world.grid }
  return { rate, key: soupKey(soup), rect: soupRect(area), symmetry: soup.symmetry }
}

/** Whether some edits are more than stirs. */
export function hasWork(edits: readonly TimedEdit[]): boolean {
  return edits.some(({ edit }) => !edit.isStir)
}

/** Whether a timeline is more than a soup, stirred or not. */
export function isDrawing({ origin, edits }: Timeline): boolean {
  return !origin.soup || hasWork(edits)
}

export function isStirredSoup(timeline: Timeline): boolean {
  return timeline.edits.length > 0 && !isDrawing(timeline)
}
