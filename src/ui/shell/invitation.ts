import { effect } from '@preact/signals-core'
import { trySetItem } from '../../storage/web-storage.ts'
import { button } from '../kit/dom.ts'
import type { App } from '../app/app.ts'

const SEEN_KEY = 'simmer-lesson-seen'

/** The one line on the first screen that says what this is. Once the lesson has been opened, it says only that. */
export function createInvitation(app: App): HTMLElement {
  const invitation = button('', () => app.attempt(() => app.guides.toggle('lesson')), 'name invitation')
  effect(() => {
    const isOpen = app.guides.current === 'lesson'
    if (isOpen) trySetItem(app.storage, SEEN_KEY, '1')
    invitation.textContent =
      isOpen || app.storage?.getItem(SEEN_KEY) ? 'Conway’s Game of Life' : 'Learn the Game of Life'
  })
  return invitation
}
