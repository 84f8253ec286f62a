import { effect } from '@preact/signals-core'
import { sparksAt } from '../../document/timeline.ts'
import type { App } from '../app/app.ts'
import { button, el, note, row } from '../kit/dom.ts'

/** Says what sparks mean for the lab's answers, while any fall. */
export function createSparksNote(app: App): HTMLElement {
  const element = el(
    'section',
    {},
    note(
      'Sparks are falling, so this soup will not settle. Identify tells what its cells would do without them, and a twin gets the same sparks as the board.',
    ),
    row(button('Stop the sparks', () => app.attempt(() => app.send({ type: 'sparks', rate: 0 })), 'filled')),
  )
  effect(() => void (element.hidden = !sparksAt(app.session.timeline)))
  return element
}
