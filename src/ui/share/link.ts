import { InputError } from '../../core/errors.ts'
import { DEFAULT_SPEED } from '../../core/settings.ts'
import { type Document, startingFrom } from '../../document/document.ts'
import type { Modes } from '../../formats/saved/fields.ts'
import { documentLink, mayFitLink, needsNoPacking } from '../../formats/saved/link.ts'
import { boardDocument } from '../../session/snapshots.ts'
import { App } from '../app/app.ts'

/** A board larger than this is not read to see whether its cells would fit a link. */
const MAX_LINKED_CELLS = 2 ** 28

export class LinkTooLongError extends InputError {}

/** The address of the document on screen. It has the start and the edits if they fit, and otherwise the present cells. */
export function addressOf({ session, tasks }: App, modes: Modes): Promise<string> {
  const linkTo = async (doc: Document): Promise<string | null> => {
    const packed = needsNoPacking(doc)
      ? {}
      : mayFitLink(doc) && (await tasks.run((worker) => worker.packLink(doc)))
    return packed ? documentLink(doc, { ...modes, speed: doc.speed ?? DEFAULT_SPEED }, packed) : null
  }
  return session.query(async () => {
    let fragment = await linkTo(session.document)
    const board = fragment ? null : await boardDocument(session, MAX_LINKED_CELLS)
    if (board)
      fragment =
        (await linkTo(board)) ??
        (await linkTo({
          ...(board.checkpoint ? startingFrom(board, board.checkpoint) : board),
          comments: undefined,
        }))
    if (!fragment)
      throw new LinkTooLongError('This board is too large for a link. Send it as a file instead.')
    return `${location.href.split('#')[0]}#${fragment}`
  })
}
