import type { Origin } from '../../core/timeline.ts'
import type { App } from '../shell/app.ts'
import type { Feature } from '../shell/features.ts'
import { el, note } from '../kit/dom.ts'

/** The name, author and comments of the pattern on the board, as plain text. */
export function createAbout(app: App): Feature {
  const { player } = app
  const element = el('div')
  let shown: Origin | undefined
  const update = (): void => {
    const { origin } = player.state.timeline
    if (origin === shown || !element.isConnected) return
    shown = origin
    if (!origin.about) return app.sheets.close()
    const { name = 'Untitled', author, comments = [] } = origin.about
    element.replaceChildren(
      el('h3', {}, name),
      note([author, origin.world.rule.name].filter(Boolean).join(' · ')),
      el('p', { className: 'comments' }, comments.join('\n')),
    )
  }
  player.changed.listen(update)
  return { element, setShown: update }
}
