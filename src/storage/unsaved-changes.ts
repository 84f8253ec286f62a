import type { Codec } from './saving.ts'
import { Store } from './store.ts'

const UNLOAD_KEY = /^simmer-(unload-2|last-words-1) /

/** Puts what closed pages have left into the store. Any that cannot be stored now are left for the next time. */
export async function storeUnsavedChanges(storage: Storage, store: Store, codec: Codec): Promise<void> {
  for (const key of Object.keys(storage).filter((each) => UNLOAD_KEY.test(each))) {
    const { storeUnloadRecord } = await import('./unload-reader.ts')
    await storeUnloadRecord(storage.getItem(key) ?? '', store, codec).then(
      () => storage.removeItem(key),
      () => {},
    )
  }
}
