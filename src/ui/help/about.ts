import { effect } from '@preact/signals-core'
import { descriptionOf } from '../../document/document.ts'
import { watch } from '../../session/watch.ts'
import { el, note } from '../kit/dom.ts'
import { App } from '../app/app.ts'
import type { Feature } from '../app/features.ts'

/** The name, author and comments of the pattern on the board, as plain text. */
export function create({ session, sheets }: App): Feature {
  const element = el('div')
  effect(() => {
    const { name = 'Untitled', author, comments = [], origin } = session.timeline
    element.replaceChildren(
      el('h3', {}, name),
      note([author, origin.world.rule.name].filter(Boolean).join(' · ')),
      el('p', { className: 'comments' }, comments.join('\n')),
    )
  })
  watch(
    () => Object.values(descriptionOf(session.timeline)).some(Boolean),
    () => sheets.current === 'about' && sheets.close(),
  )
  return { element }
}
