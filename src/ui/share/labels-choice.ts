import { effect } from '@preact/signals-core'
import type { Session } from '../../session/session.ts'
import { el, field } from '../kit/dom.ts'

/** A box to tick for a picture to show the board's labels, and its field, which is hidden while there are none. */
export function createLabelsChoice(session: Session): [HTMLInputElement, HTMLElement] {
  const box = el('input', { type: 'checkbox', checked: true })
  const element = field('Labels', box)
  effect(() => void (element.hidden = !session.timeline.notes?.labels?.length))
  return [box, element]
}
