// Simmer's own page: the app, with its board kept in the address and in the browser's storage.
import { messageOf } from '../core/errors.ts'
import { modesIn } from '../formats/saved/link.ts'
import { el } from './kit/dom.ts'
import { launch } from './mount.ts'
import { keepAddress } from './page/address.ts'
import { openFirstBoard } from './page/first-board.ts'
import { keepSaved } from './page/keep-saved.ts'
import { applyModes } from './page/open-address.ts'
import { resumeAddress } from './page/tab-memory.ts'
import type { Simmer } from './simmer-types.ts'

declare global {
  interface Window {
    simmer: Simmer
  }
}

async function openPage(): Promise<void> {
  resumeAddress()
  const modes = modesIn(location.hash)
  const { controls = true } = modes
  const isFramed = window.self !== window.top
  // Embed code always says whether it has controls. Such a page shows what its link says, and keeps nothing.
  const isEmbedded = isFramed && modes.controls !== undefined
  const [app, simmer] = await launch(
    document.querySelector('main')!,
    { isPage: true, controls, keeps: !isEmbedded },
    openFirstBoard,
  )
  app.gestures.yieldsScrolling = document.body.classList.toggle('framed', isFramed)
  await applyModes(app, modes).catch((error: unknown) => app.notices.error(error))
  if (app.autosave) {
    keepAddress(app, app.autosave, controls)
    keepSaved(app, app.autosave)
  }
  window.simmer = simmer
  // A browser may refuse, and then the page only needs the network.
  if (import.meta.env.PROD && !isEmbedded) await navigator.serviceWorker?.register('sw.js').catch(() => {})
}

// Not a top-level await: the chunks that load meanwhile import this one, and would wait for it for ever.
openPage().catch((error: unknown) => {
  document
    .querySelector('main')!
    .replaceChildren(el('p', { role: 'alert' }, `Simmer could not start. ${messageOf(error)}`))
})
