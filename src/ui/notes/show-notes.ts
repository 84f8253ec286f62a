import { turingTableOf } from '../../machines/turing-reading.ts'
import { watch } from '../../session/watch.ts'
import type { App } from '../app/app.ts'
import { frameInClearArea } from './clear-area.ts'
import { showOverlay } from './overlay.ts'
import { hasControls, notesStateOf } from './state.ts'

/** Shows notes from now on. Where the page `hasBars`, a board with stops or switches also opens theirs. */
export function showNotes(app: App, hasBars: boolean): void {
  const [{ session, guides, follower }, state] = [app, notesStateOf(app)]
  const { notes, isEditing } = state
  showOverlay(state)
  if (!hasBars) return
  const offerBar = async (): Promise<void> => {
    if (session.timeline.name?.startsWith('Challenge: ') && guides.current === null)
      await guides.open('challenges')
    if (!hasControls(notes.value)) return
    const bar = turingTableOf(session.timeline) ? 'machine' : 'notes'
    await guides.get(bar)
    // A lesson or a challenge keeps its own bar.
    if (!hasControls(notes.value) || guides.current !== null) return
    await guides.open(bar)
    // A circuit stays in place, so it need not be followed, and the bar must not hide its lamps.
    if (notes.value.switches.length > 0 && follower.following === 'pattern')
      app.navigator.jump(frameInClearArea(app, app.navigator.subject()))
  }
  watch(
    () => session.timeline.origin,
    () => {
      if (guides.current === 'notes') guides.close()
      app.attempt(offerBar)
    },
  )
  if (!isEditing.value) app.attempt(offerBar)
}
