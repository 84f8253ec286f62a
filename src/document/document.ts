// A document is plain data. A link, a saved board, an autosave and a PNG are all encodings of one.
import { byteSize, type Cells, NO_CELLS } from '../core/cells.ts'
import { isSoup, type Snapshot } from '../core/engine.ts'
import type { Pattern } from '../core/pattern.ts'
import type { World } from '../core/rule.ts'
import type { SoupSettings } from '../core/settings.ts'
import { type Style, styleOf } from '../core/style.ts'
import { newId } from './id.ts'
import {
  editsBy,
  type Moment,
  patternTimeline,
  revisionOf,
  soupTimeline,
  type TimedEdit,
  type Timeline,
} from './timeline.ts'
import type { View } from './view.ts'

/** How a board is shown. These change at once, and undo leaves them alone. */
export interface Presentation extends Style {
  readonly view?: View
  /** Generations a second. Infinity is "max". */
  readonly speed?: number
}

/** What is said about a board. */
export type Description = Pick<Pattern, 'name' | 'author' | 'comments' | 'notes'>

/** Population against generation, at some of a run's generations, in order. */
export interface Counts {
  readonly generations: readonly number[]
  readonly populations: readonly number[]
}

export interface Document extends Moment, Description, Presentation {
  /** Its place in the store. */
  readonly id: string
  /** It holds work that the user has not saved anywhere, so its autosave is listed and kept. */
  readonly isModified?: boolean
  /** Changes whenever its description does. */
  readonly descriptionId?: string
  /** The id of the named board that it was opened from or saved as. */
  readonly savedAs?: string
  /** What the reader had to say about the file that it came from. */
  readonly warnings?: readonly string[]
  /** A board to replay from, which includes the first `applied` edits. Like `counts`, it only saves time. */
  readonly checkpoint?: Snapshot & { readonly applied: number }
  readonly counts?: Counts
}

export function soupDocument(soup: SoupSettings): Document {
  return { id: newId(), ...soupTimeline(soup), generation: 0n }
}

export function patternDocument(pattern: Pattern): Document {
  const { generation, warnings } = pattern
  return { id: newId(), ...patternTimeline(pattern), generation, ...descriptionOf(pattern), warnings }
}

export function blankDocument(world: World): Document {
  return patternDocument({ ...world, cells: NO_CELLS, generation: 0n })
}

export function descriptionOf({ name, author, comments, notes }: Description): Description {
  return { name, author, comments, notes }
}

/** Identifies a version of a document's work: its timeline and its description. */
export function versionOf(doc: Timeline & Pick<Document, 'descriptionId'>): string {
  return `${revisionOf(doc)}${doc.descriptionId ?? ''}`
}

export function presentationOf(source: Presentation): Presentation {
  return { ...styleOf(source), view: source.view, speed: source.speed }
}

/** Some cells of a document, with its rule, board and description. */
export function patternIn(doc: Document, { cells, generation }: Snapshot): Pattern {
  return { ...doc.origin.world, ...descriptionOf(doc), warnings: doc.warnings, cells, generation }
}

/** A document's board, if it holds those cells and nothing has to be run. */
export function patternOf(doc: Document): Pattern | undefined {
  const {
    origin: { start },
    checkpoint = isSoup(start) ? undefined : { ...start, applied: 0 },
  } = doc
  const isAtHand = checkpoint?.generation === doc.generation && checkpoint.applied === editsBy(doc).length
  return isAtHand ? patternIn(doc, checkpoint) : undefined
}

/** A document that starts from one of its own boards, without the edits that led there. */
export function startingFrom(doc: Document, board: Snapshot): Document {
  const edits = doc.edits.filter(({ generation }) => generation > board.generation)
  const twin = doc.twin && doc.twin.generation >= board.generation ? doc.twin : undefined
  return {
    ...doc,
    ...patternTimeline(patternIn(doc, board)),
    edits: revised(edits),
    twin,
    checkpoint: undefined,
    counts: undefined,
  }
}

/** Edits for another timeline than the one that they were made on. */
export function revised(edits: readonly Omit<TimedEdit, 'revision'>[], id = newId()): TimedEdit[] {
  return edits.map(({ generation, edit }, i) => ({ revision: `${id}.${i}`, generation, edit }))
}

/** Every tree of cells in a document, in the order that a saved board has them. */
export function cellsIn({
  origin,
  edits,
  checkpoint,
}: Pick<Document, 'origin' | 'edits' | 'checkpoint'>): Cells[] {
  return [origin.start, ...edits.map(({ edit }) => edit), checkpoint].flatMap((part) =>
    part && 'cells' in part ? part.cells : [],
  )
}

export function cellBytesIn(doc: Pick<Document, 'origin' | 'edits' | 'checkpoint'>): number {
  return cellsIn(doc).reduce((sum, cells) => sum + byteSize(cells), 0)
}
