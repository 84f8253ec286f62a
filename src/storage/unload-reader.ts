import { fromBase64 } from '@exodus/bytes/base64.js'
import * as v from 'valibot'
import { descriptionOf } from '../document/document.ts'
import { newId } from '../document/id.ts'
import type { Codec } from './saving.ts'
import { CARD, mayReplace, Store } from './store.ts'

const RECORD = v.object({
  card: CARD,
  /** With a base, the saved board in `scene` has only the edits that come after those. */
  base: v.optional(v.object({ id: v.string(), edits: v.number() })),
  scene: v.string(),
  /** From version 2: what `mayReplace` needs. */
  documentId: v.optional(v.string()),
  replaces: v.optional(v.string()),
})

/** Puts what a closing page left into the store. */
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
