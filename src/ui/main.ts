// Simmer's own page: the app, with its board kept in the address and in the browser's storage.
import type { Simmer } from '../player/simmer.ts'
import { launch } from './mount.ts'
import { keepAddress } from './page/address.ts'
import { Autosave } from './storage/autosave.ts'
import { openFirstBoard } from './page/first-board.ts'

declare global {
  interface Window {
    simmer: Simmer
  }
}

const autosave = new Autosave()
// Not a top-level await: the chunks that load meanwhile import this one, and would wait for it for ever.
void launch(document.querySelector('main')!, 'page', (app) => openFirstBoard(app, autosave)).then(
  ([app, simmer]) => {
    autosave.start(app)
    keepAddress(app, autosave)
    window.simmer = simmer
  },
)
