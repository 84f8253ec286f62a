import type { Document } from '../document/document.ts'
import type { Codec } from './saving.ts'
import { type Card, Store } from './store.ts'

export const UNLOAD_PREFIX = 'simmer-unload-2 '
const UNLOAD_KEY = /^simmer-(unload-2|last-words-1) /

/** A document that the store may lack. `base` is a record that holds its start and some of its edits. */
export interface UnsavedChanges {
  readonly document: Document
  readonly card: Card
  readonly replaces?: string
  readonly base?: { readonly id: string; readonly edits: number }
}

/** Puts what closed pages have left into the store. Any that cannot be stored now are left for the next time. */
export async function storeUnsavedChanges(storage: Storage, store: Store, codec: Codec): Promise<void> {
  for (const key of Object.keys(storage).filter((each) => UNLOAD_KEY.test(each))) {
    const { storeUnloadRecord } = await import('./unload-record.ts')
    await storeUnloadRecord(storage.getItem(key) ?? '', store, codec).then(
      () => storage.removeItem(key),
      () => {},
    )
  }
}
