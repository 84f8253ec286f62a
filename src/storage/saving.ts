import { cellBytesIn, type Document, startingFrom, versionOf } from '../document/document.ts'
import { newId } from '../document/id.ts'
import { isDrawing } from '../document/timeline.ts'
import { MAX_CELL_BYTES } from '../formats/limits.ts'
import { Session } from '../session/session.ts'
import { type Card, CARD_VERSION, Store } from './store.ts'

/** A larger checkpoint is not worth writing every few seconds: the run is replayed from its start instead. */
const MAX_CHECKPOINT_BYTES = 2 ** 24

/** Turns documents into saved boards and back, which on the page may take a worker. */
export interface Codec {
  encode(doc: Document): Promise<Uint8Array>
  decode(bytes: Uint8Array): Promise<Document>
}

export function cardFor(doc: Document, id: string, running: boolean): Card {
  const {
    origin: { soup },
    name = soup ? `Drawing on soup ${soup.seed}` : 'Drawing',
    savedAs,
  } = doc
  const kind = doc.isModified ? 'drawing' : isDrawing(doc) ? 'pattern' : 'soup'
  return { version: CARD_VERSION, id, kind, name, savedAt: Date.now(), running, savedAs }
}

/** A document's bytes. A history that is too large to keep gives way to the board alone, and then it is not `isWhole`. */
export async function encodeRun(
  { runs }: Session,
  codec: Codec,
  doc: Document,
): Promise<{ bytes: Uint8Array; isWhole: boolean }> {
  const whole = [MAX_CHECKPOINT_BYTES, 0]
    .map((maxBytes) => runs.withFindings(doc, maxBytes))
    .find((each) => cellBytesIn(each) <= MAX_CELL_BYTES)
  const kept = whole ?? startingFrom({ ...doc, edits: [] }, await runs.boardAt(doc))
  return { bytes: await codec.encode(kept), isWhole: whole !== undefined }
}

export const HISTORY_LEFT_OUT =
  'This board’s history is too large to keep, so only its present cells are saved. It will not rewind after a reload.'

/** Saves a session's document under a name. Under the name that it already has in the store, that board is updated. */
export async function saveNamed(
  session: Session,
  store: Store,
  codec: Codec,
  name: string,
  thumbnail?: string,
): Promise<{ isWhole: boolean }> {
  const doc = await session.query(async () => session.document)
  const id = doc.savedAs && doc.name === name ? doc.savedAs : newId()
  const { bytes, isWhole } = await encodeRun(session, codec, { ...doc, name })
  await store.put({
    card: { ...cardFor(doc, id, session.running), kind: 'named', name, savedAs: undefined, thumbnail },
    bytes,
  })
  // Work that was done meanwhile is not in it.
  await session.dispatch(() =>
    versionOf(session.timeline) === versionOf(doc) ? { type: 'saved', name, savedAs: id } : null,
  )
  return { isWhole }
}
