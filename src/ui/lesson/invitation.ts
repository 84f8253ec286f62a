import { button } from '../kit/dom.ts'
import type { App } from '../shell/app.ts'

const SEEN_KEY = 'simmer-lesson-seen'

/** The one line on the first screen that says what this is. Once the lesson has been opened, it says only that. */
export function createInvitation(app: App): HTMLElement {
  const invitation = button('', () => app.attempt(() => app.guides.toggle('lesson')), 'name invitation')
  const update = (): void => {
    let isSeen = app.guides.current === 'lesson'
    try {
      if (isSeen) localStorage.setItem(SEEN_KEY, '1')
      isSeen = localStorage.getItem(SEEN_KEY) !== null
    } catch {
      // With storage blocked, the invitation comes back.
    }
    invitation.textContent = isSeen ? 'Conway’s Game of Life' : 'Learn the Game of Life'
  }
  app.guides.changed.listen(update)
  update()
  return invitation
}
