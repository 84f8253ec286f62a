import { Autosave } from '../../storage/autosave.ts'
import { leaveUnloadRecord } from '../../storage/unload-record.ts'
import { App } from '../app/app.ts'
import { rememberTab } from './tab-memory.ts'

/** Starts the autosave, shows its problems, and leaves what it still lacks when the page closes. */
export function keepSaved({ session, notices, storage, lifetime }: App, autosave: Autosave): void {
  const options = { signal: lifetime }
  autosave.start()
  autosave.problem.subscribe(
    (text) =>
      text &&
      notices.show(text, { isError: true, sticky: true, holds: () => autosave.problem.value === text }),
  )
  document.addEventListener('visibilitychange', () => document.hidden && void autosave.save(), options)
  addEventListener(
    'pagehide',
    () =>
      rememberTab({
        id: autosave.currentId,
        address: location.hash,
        density: session.preferences.value.density,
      }),
    options,
  )
  if (storage)
    addEventListener(
      'pagehide',
      () => autosave.unsavedChanges().forEach((changes) => leaveUnloadRecord(storage, changes)),
      options,
    )
}
