// Nothing asynchronous is sure to finish as a page closes. So what the autosave still lacks is left in localStorage,
// and the next page to open puts it in the store, with unload-reader.ts.
import { toBase64 } from '@exodus/bytes/base64.js'
import { blankDocument, cellBytesIn, type Document } from '../document/document.ts'
import { encodeDocument } from '../formats/saved/board-writer.ts'
import type { Card } from './store.ts'
import { trySetItem } from './web-storage.ts'

/** localStorage holds about five million characters. */
const MAX_BYTES = 2 ** 23

const UNLOAD_PREFIX = 'simmer-unload-2 '

/** A document that the store may lack. `base` is a record that holds its start and some of its edits. */
export interface UnsavedChanges {
  readonly document: Document
  readonly card: Card
  readonly replaces?: string
  readonly base?: { readonly id: string; readonly edits: number }
}

export function leaveUnloadRecord(
  storage: Storage,
  { document: doc, card, base, replaces }: UnsavedChanges,
): void {
  const part = base
    ? { ...doc, origin: blankDocument(doc.origin.world).origin, edits: doc.edits.slice(base.edits) }
    : doc
  if (cellBytesIn(part) > MAX_BYTES) return
  trySetItem(
    storage,
    UNLOAD_PREFIX + card.id,
    JSON.stringify({ card, base, scene: toBase64(encodeDocument(part)), documentId: doc.id, replaces }),
  )
}
