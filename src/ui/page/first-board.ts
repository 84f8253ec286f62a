import { Autosave } from '../../storage/autosave.ts'
import { Store } from '../../storage/store.ts'
import { storeUnsavedChanges } from '../../storage/unsaved-changes.ts'
import { App } from '../app/app.ts'
import { openAddress } from './open-address.ts'
import { recallTab } from './tab-memory.ts'

/** Chooses what the page opens on: the board this tab had, a link's board, the last drawing, or else a new soup. */
export async function openFirstBoard(app: App): Promise<void> {
  const { session, store, storage, files, lifetime } = app
  const address = location.hash
  if (store) {
    app.autosave = new Autosave(session, store, {
      lifetime,
      codec: files,
      thumbnail: async () => (await import('../../view/capture/thumbnail.ts')).thumbnailOf(app.viewer.stage),
    })
    if (storage) await storeUnsavedChanges(storage, store, files)
  }
  const memory = store && recallTab()
  const tab = memory?.address === address ? memory : null
  if (tab?.density !== undefined)
    session.preferences.value = { ...session.preferences.value, density: tab.density }
  try {
    await openAddress(
      app,
      address,
      tab?.id ?? (store && address.length <= 1 ? await lastUnfinished(store) : undefined),
    )
  } catch (error) {
    app.notices.error(error)
    await openAddress(app, '')
  }
}

/** The last autosave, if it was a drawing or was paused. A soup that was left running is not worth more than a new one. */
async function lastUnfinished(store: Store): Promise<string | undefined> {
  const { cards } = await store.list().catch(() => ({ cards: [] }))
  const last = cards.find(({ kind }) => kind !== 'named')
  return last && (last.kind !== 'soup' || !last.running) ? last.id : undefined
}
