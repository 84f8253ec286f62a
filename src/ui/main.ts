// Simmer's own page: the app, with its board kept in the address and in the browser's storage.
import type { Simmer } from '../player/simmer.ts'
import { launch } from './mount.ts'
import { keepAddress } from './page/address.ts'
import { openFirstBoard } from './page/first-board.ts'
import { Autosave } from './storage/autosave.ts'

declare global {
  interface Window {
    simmer: Simmer
  }
}

async function openPage(): Promise<void> {
  let autosave!: Autosave
  const [app, simmer] = await launch(document.querySelector('main')!, 'page', (starting) => {
    starting.keeper = autosave = new Autosave(starting)
    return openFirstBoard(starting, autosave)
  })
  keepAddress(app, autosave)
  await autosave.start().catch((error: unknown) => app.notices.error(error))
  window.simmer = simmer
}

// Not a top-level await: the chunks that load meanwhile import this one, and would wait for it for ever.
void openPage()
