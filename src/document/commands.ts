// The commands that need nothing but a document. Each gives the next document, or throws and so changes nothing.
import { measure, statesIn } from '../core/cells.ts'
import type { Snapshot } from '../core/engine.ts'
import { InputError, StateLossError } from '../core/errors.ts'
import { moveToWorld } from '../core/move-to-world.ts'
import { cellsUnder, statesLostUnder } from '../core/pattern.ts'
import { contains, maxBig, type Place, rect } from '../core/rect.ts'
import { boardAround } from '../core/rule.ts'
import { parseSetting, type SoupChoice, type SoupSettings, withOptions } from '../core/settings.ts'
import { type Description, type Document, patternDocument, patternIn, revised } from './document.ts'
import { type BoardEdit, editsBy, firstGeneration, hasWork } from './timeline.ts'

export type DocumentCommand =
  /** The later parts of a stroke `continue` the first, and are undone with it. */
  | { readonly type: 'edit'; readonly edits: readonly BoardEdit[]; readonly continues?: boolean }
  /** Starts a twin now, in which a cell is flipped. With no cell, it ends the twin. */
  | { readonly type: 'twin'; readonly cell?: Place }
  /** Makes a soup's sparks fall at this rate from now on. Like a stir, it lasts until a restart. */
  | { readonly type: 'sparks'; readonly rate: number }
  /** Replaces the parts of the description that it gives. While text is typed, each `continues` the last. */
  | { readonly type: 'describe'; readonly description: Description; readonly continues?: boolean }
  /** Goes forwards, or back as far as the start. */
  | { readonly type: 'step'; readonly generations: bigint }
  | { readonly type: 'seek'; readonly generation: bigint }
  /** Goes to the start. What was only done in play is undone, so a stirred soup is its seed's own again. */
  | { readonly type: 'restart' }
  /** Notes that it has been saved as a named board. */
  | { readonly type: 'saved'; readonly name: string; readonly savedAs: string }

export function isDocumentCommand(command: { readonly type: string }): command is DocumentCommand {
  return ['edit', 'sparks', 'twin', 'describe', 'step', 'seek', 'restart', 'saved'].includes(command.type)
}

/** `id` names whatever revision or document the command makes, so applying it again gives the same one. */
export function apply(doc: Document, command: DocumentCommand, id: string): Document {
  switch (command.type) {
    case 'edit':
      return withEdits(doc, command.edits, id)
    case 'sparks':
      if (!doc.origin.soup) throw new InputError('Sparks fall only on a soup.')
      return withEdits(
        doc,
        [{ kind: 'sparks', rate: parseSetting('sparks', command.rate), isStir: true }],
        id,
      )
    case 'twin':
      return checked({
        ...doc,
        twin: command.cell && { x: command.cell.x, y: command.cell.y, generation: doc.generation },
      })
    case 'describe':
      return { ...doc, ...command.description, descriptionId: id, isModified: true }
    case 'step':
      return { ...doc, generation: maxBig(firstGeneration(doc), doc.generation + command.generations) }
    case 'seek':
      return checked({ ...doc, generation: command.generation })
    case 'restart':
      return { ...doc, generation: firstGeneration(doc), edits: editsAfterRestart(doc) }
    case 'saved':
      return { ...doc, name: command.name, savedAs: command.savedAs, isModified: false }
  }
}

/** The stirs since the last work go. Switches that were set before a pattern began to run stay as they are. */
function editsAfterRestart(doc: Document): Document['edits'] {
  const { edits, origin } = doc
  const last = edits.findLastIndex(
    ({ edit, generation }) => !edit.isStir || (!origin.soup && generation === firstGeneration(doc)),
  )
  return last === edits.length - 1 ? edits : edits.slice(0, last + 1)
}

/** Refuses a document that could not be run. */
export function checked(doc: Document): Document {
  const { origin, twin } = doc
  const first = firstGeneration(doc)
  for (const { generation } of twin ? [doc, twin] : [doc])
    if (generation < first)
      throw new InputError(`Generation ${generation} is before this run, which starts at ${first}.`)
  const cell = twin && rect(twin.x, twin.y, 1, 1)
  const board = cell && boardAround(origin.world, cell)
  if (board && !contains(board, cell))
    throw new InputError(`The cell (${cell.x}, ${cell.y}) cannot be flipped, because it is not on the board.`)
  return doc
}

/** Refuses edits that are out of order, or that paint a state which the rule lacks. */
export function checkEdits(doc: Document, edits = doc.edits): Document {
  const { rule } = doc.origin.world
  for (const [i, { generation, edit }] of edits.entries()) {
    if (generation < (edits[i - 1]?.generation ?? firstGeneration(doc)))
      throw new InputError('The edits are out of order.')
    const state =
      edit.kind === 'paint' &&
      edit.cells.planes > 1 &&
      statesIn(edit.cells).find((each) => each >= rule.states)
    if (state) throw new InputError(`The rule ${rule.name} has no state ${state}.`)
  }
  return doc
}

/** An edit in the past is a branch. It makes a new document, so that the one with the later work stays in the store. */
function withEdits(doc: Document, edits: readonly BoardEdit[], id: string): Document {
  if (edits.length === 0) return doc
  const past = editsBy(doc)
  const added = revised(
    edits.map((edit) => ({ generation: doc.generation, edit })),
    id,
  )
  checkEdits(doc, added)
  return {
    ...doc,
    ...(hasWork(doc.edits.slice(past.length)) && { id, savedAs: undefined }),
    edits: [...past, ...added],
    isModified: doc.isModified || hasWork(added),
  }
}

/** A drawing's board under another rule, size or edges. Cells in states that the rule lacks go only if it `dropsStates`. */
export function inWorld(
  doc: Document,
  board: Snapshot,
  settings: SoupSettings,
  options: SoupChoice,
  dropsStates = false,
): Document {
  const pattern = patternIn(doc, board)
  const { rule, width, height } = withOptions(settings, options)
  const lost = statesLostUnder(rule, pattern)
  if (lost.length > 0 && !dropsStates)
    throw new StateLossError(
      `The board has cells in state ${lost.at(-1)}, which the rule ${rule.name} does not have.`,
    )
  const isFinite = options.edges === undefined ? pattern.grid !== null : options.edges !== 'unbounded'
  const moved = moveToWorld(
    { ...pattern, cells: cellsUnder(rule, pattern), warnings: undefined },
    isFinite ? { width, height, ...options } : options,
  )
  const [before, after] = [board, moved].map(({ cells }) => measure(cells).bounds)
  const stays = lost.length > 0 || (before?.x === after?.x && before?.y === after?.y)
  return { ...patternDocument(moved), speed: doc.speed, view: stays ? doc.view : undefined }
}
