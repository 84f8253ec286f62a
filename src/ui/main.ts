// Simmer's own page: the app, with its board kept in the address and in the browser's storage.
import { messageOf } from '../core/errors.ts'
import { modesIn } from '../formats/saved/link.ts'
import type { Simmer } from '../player/simmer.ts'
import { el } from './kit/dom.ts'
import { launch } from './mount.ts'
import { keepAddress } from './page/address.ts'
import { openFirstBoard, openLinkedBoard } from './page/first-board.ts'
import { followModes } from './page/follow-link.ts'
import type { App } from './shell/app.ts'
import { Autosave } from './storage/autosave.ts'
import { resumeAddress } from './storage/tab-memory.ts'

declare global {
  interface Window {
    simmer: Simmer
  }
}

async function openPage(): Promise<void> {
  resumeAddress()
  const address = location.hash
  const modes = modesIn(address)
  const { controls = true } = modes
  const isFramed = window.self !== window.top
  // Embed code always says whether it has controls. Such a page shows what its link says, and keeps nothing.
  const isEmbedded = isFramed && modes.controls !== undefined
  let autosave: Autosave | undefined
  const start = (starting: App): Promise<void> => {
    if (isEmbedded) return openLinkedBoard(starting)
    starting.keeper = autosave = new Autosave(starting)
    return openFirstBoard(starting, autosave)
  }
  const [app, simmer] = await launch(document.querySelector('main')!, { isPage: true, controls }, start)
  app.gestures.yieldsScrolling = document.body.classList.toggle('framed', isFramed)
  await followModes(app, address).catch((error: unknown) => app.notices.error(error))
  if (autosave) keepAddress(app, autosave, controls)
  await autosave?.start().catch((error: unknown) => app.notices.error(error))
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
