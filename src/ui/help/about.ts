import { effect } from '@preact/signals-core'
import { type Cues, NO_NOTES } from '../../core/notes.ts'
import { formatCount } from '../../core/numbers.ts'
import { descriptionOf } from '../../document/document.ts'
import { watch } from '../../session/watch.ts'
import { button, el, note, row, section } from '../kit/dom.ts'
import { App } from '../app/app.ts'
import type { Feature } from '../app/features.ts'

function describeCues({ pauseAt, loopAt }: Cues): string {
  return [
    pauseAt && `It pauses at generation ${formatCount(pauseAt)}.`,
    loopAt && `It starts again at generation ${formatCount(loopAt)}.`,
  ]
    .filter(Boolean)
    .join(' ')
}

/** The name, author, comments and stops of the pattern on the board, as plain text. */
export function create(app: App): Feature {
  const { session, sheets } = app
  const element = el('div')
  effect(() => {
    const { name = 'Untitled', author, comments = [], notes = NO_NOTES, origin } = session.timeline
    const { pauseAt: _, loopAt: __, ...uncued } = notes
    const runFreely = (): void =>
      app.attempt(() => session.dispatch({ type: 'describe', description: { notes: uncued } }))
    const [cues, stops] = [
      describeCues(notes),
      notes.stops.map(({ text }) => el('li', { className: 'comments' }, text)),
    ]
    element.replaceChildren(
      el('h3', {}, name),
      note([author, origin.world.rule.name].filter(Boolean).join(' · ')),
      el('p', { className: 'comments' }, comments.join('\n')),
      ...(stops.length > 0 ? [section('Stops', el('ol', {}, ...stops))] : []),
      ...(cues ? [note(cues), row(button('Let it run on', runFreely, 'filled'))] : []),
    )
  })
  watch(
    () => Object.values(descriptionOf(session.timeline)).some(Boolean),
    () => sheets.current === 'about' && sheets.close(),
  )
  return { element }
}
