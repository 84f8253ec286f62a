import { effect } from '@preact/signals-core'
import { commandButton } from '../kit/command.ts'
import { el } from '../kit/dom.ts'
import { icon } from '../kit/icons.ts'
import type { App } from '../app/app.ts'
import { type CommandName, COMMANDS } from './commands.ts'
import { createMenu } from './menu.ts'
import { recedeWhileWatched } from './recede.ts'

export function buttonFor(app: App, name: CommandName, labelled = false): HTMLButtonElement {
  return commandButton(COMMANDS[name], () => app.attempt(() => COMMANDS[name].run(app)), labelled)
}

/** The first screen's buttons, and the menu that holds everything else. */
export function createToolbar(app: App): HTMLElement {
  const { session } = app
  const play = Object.assign(buttonFor(app, 'play'), { className: 'primary' })
  const showState = (): void => {
    const label = session.running ? 'Pause' : 'Play'
    if (play.ariaLabel === label) return
    play.ariaLabel = label
    play.replaceChildren(icon(session.running ? 'pause' : 'play'))
  }
  effect(showState)

  const toolbar = el('div', { className: 'toolbar bar glass', role: 'group', ariaLabel: 'Playback' })
  const optional = (name: CommandName, className: string): HTMLElement =>
    Object.assign(buttonFor(app, name, true), { className })
  recedeWhileWatched(app)
  toolbar.append(
    play,
    buttonFor(app, 'step'),
    buttonFor(app, 'restart'),
    buttonFor(app, 'soup', true),
    buttonFor(app, 'screenshot'),
    optional('library', 'roomy-only'),
    optional('draw', 'roomy-only'),
    optional('watch', 'wide-only'),
    ...createMenu(app, toolbar, (name, labelled) => buttonFor(app, name, labelled)),
  )
  return toolbar
}
