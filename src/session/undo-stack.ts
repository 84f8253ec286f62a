import { cellBytesIn, type Document } from '../document/document.ts'

const MAX_STEPS = 200
const MAX_BYTES = 256 * 2 ** 20

export type Direction = 'undo' | 'redo'

/** The documents that undo and redo lead to, nearest last. It is immutable. */
export type UndoStack = Readonly<Record<Direction, readonly Document[]>>

export const NO_UNDO: UndoStack = { undo: [], redo: [] }

export function pushed(stack: UndoStack, left: Document): UndoStack {
  const undo = [...stack.undo, left].slice(-MAX_STEPS)
  while (undo.length > 1 && bytesIn(undo) > MAX_BYTES) undo.shift()
  return { undo, redo: [] }
}

/** The stack once undo or redo has led away from a document. */
export function popped({ undo, redo }: UndoStack, direction: Direction, left: Document): UndoStack {
  return direction === 'undo'
    ? { undo: undo.slice(0, -1), redo: [...redo, left] }
    : { undo: [...undo, left], redo: redo.slice(0, -1) }
}

/** The versions of one run share their start and their edits, so its last stands for all. */
function bytesIn(documents: readonly Document[]): number {
  return [...new Map(documents.map((doc) => [doc.origin, doc])).values()].reduce(
    (sum, doc) => sum + cellBytesIn(doc),
    0,
  )
}
