// Nothing asynchronous is sure to finish as a page closes. So what the autosave still lacks is left in localStorage,
// and the next page to open puts it in the store.
import { fromBase64, toBase64 } from '@exodus/bytes/base64.js'
import * as v from 'valibot'
import { blankDocument, cellBytesIn, descriptionOf, type Document } from '../document/document.ts'
import { newId } from '../document/id.ts'
import { encodeDocument } from '../formats/saved/board-writer.ts'
import type { Codec } from './saving.ts'
import { CARD, type Card, mayReplace, Store } from './store.ts'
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

const RECORD = v.object({
  card: CARD,
  /** With a base, the saved board in `scene` has only the edits that come after those. */
  base: v.optional(v.object({ id: v.string(), edits: v.number() })),
  scene: v.string(),
  /** From version 2: what `mayReplace` needs. */
  documentId: v.optional(v.string()),
  replaces: v.optional(v.string()),
})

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

export async function storeUnloadRecord(text: string, store: Store, codec: Codec): Promise<void> {
  const { card, base, scene, documentId, replaces } = v.parse(RECORD, JSON.parse(text))
  const [old, basis] = await Promise.all([store.peek(card.id), base && store.get(base.id)])
  const isOwn = documentId === undefined || mayReplace(old, documentId, replaces)
  if ((isOwn && (old?.savedAt ?? 0) > card.savedAt) || (base && !basis)) return
  let bytes: Uint8Array = fromBase64(scene)
  if (base && basis) {
    const [{ origin, edits, checkpoint, ...earlier }, later] = [
      await codec.decode(basis.bytes),
      await codec.decode(bytes),
    ]
    const joined = {
      origin,
      edits: [...edits.slice(0, base.edits), ...later.edits],
      checkpoint: checkpoint && checkpoint.applied <= base.edits ? checkpoint : undefined,
    }
    bytes = await codec.encode({
      ...later,
      // A record of version 1 has no description of its own.
      ...(documentId === undefined && later.name === undefined && descriptionOf(earlier)),
      ...joined,
    })
  }
  await store.put({ card: { ...card, id: isOwn ? card.id : newId(), thumbnail: old?.thumbnail }, bytes })
}
