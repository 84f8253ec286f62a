import { prefersStillness } from '../../view/stillness.ts'
import { randomSeed } from '../shell/actions.ts'
import type { App } from '../shell/app.ts'
import { listBoards } from '../storage/board-store.ts'
import type { Autosave } from '../storage/autosave.ts'
import { followLink } from './follow-link.ts'
import { boardIn, restore } from './restore.ts'
import { storeLastWords } from '../storage/last-words-waiting.ts'
import { recallTab } from '../storage/tab-memory.ts'

/** Chooses what the page opens on: the board this tab had, a link's board, the last drawing, or else a new soup. */
export async function openFirstBoard(app: App, autosave: Autosave): Promise<void> {
  await storeLastWords(app.player)
  const memory = recallTab()
  const tab = memory?.address === location.hash ? memory : null
  const id = tab?.id ?? (location.hash.length > 1 ? boardIn(location.hash) : await lastUnfinished())
  if (!id || !(await restore(app, autosave, id, tab !== null))) await openLinkedBoard(app)
}

/** Opens the board that the address describes, or if that is not valid a new soup. */
export async function openLinkedBoard(app: App): Promise<void> {
  let paused = prefersStillness()
  try {
    const link = await app.player.files.readLink(location.hash)
    await followLink(app, link, randomSeed())
    paused = link.paused ?? paused
  } catch (error) {
    app.notices.error(error)
    await followLink(app, { soup: {} }, randomSeed())
  }
  app.player.setRunning(!paused)
}

/** The last autosave, if it was a drawing or was paused. A soup that was left running is not worth more than a new one. */
async function lastUnfinished(): Promise<string | null> {
  const { cards } = await listBoards().catch(() => ({ cards: [] }))
  const last = cards.find(({ kind }) => kind !== 'named')
  return last && (last.kind !== 'soup' || !last.running) ? last.id : null
}
