// The document as others should get it.
import { type Document, startingFrom } from '../document/document.ts'
import { editsBy, hasWork, isDrawing, twinAt } from '../document/timeline.ts'
import { Session } from './session.ts'

/**
 * A document that gives the board on screen, and holds nothing that was erased. It has the board's cells if they are
 * fewer than `maxCells`, or than `maxSoupCells` where a seed gives them. It is null if it would need cells that are too many.
 * Call it in a query.
 */
export async function boardDocument(
  { document: doc, runs, runner: { run } }: Session,
  maxCells: number,
  maxSoupCells = maxCells,
): Promise<Document | null> {
  const past = { ...doc, edits: editsBy(doc), twin: twinAt(doc) }
  const isSeeded = !isDrawing(past)
  // A count narrows what has to be read to the cells' bounding box.
  if (run.queryCells > run.boardCells) await run.count()
  const board = run.boardCells < (isSeeded ? maxSoupCells : maxCells) ? await run.engine.read() : undefined
  const checkpoint = board && { ...board, applied: past.edits.length }
  if (isSeeded) return { ...past, checkpoint }
  if (!board) return null
  // A twin is given by the board that it began from, unless that would take later work with it.
  const { twin } = past
  if (!twin || hasWork(past.edits.filter(({ generation }) => generation > twin.generation)))
    return startingFrom({ ...past, twin: undefined }, board)
  const start = startingFrom(past, await runs.boardAt({ ...doc, generation: twin.generation }))
  return { ...start, checkpoint: { ...board, applied: start.edits.length } }
}
