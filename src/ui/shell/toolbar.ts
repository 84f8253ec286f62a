import { effect } from '@preact/signals-core'
import { watch } from '../../session/watch.ts'
import { closeOnPressOutside } from '../app/stray-presses.ts'
import { commandButton, keyName } from '../kit/command.ts'
import { el } from '../kit/dom.ts'
import { icon } from '../kit/icons.ts'
import type { App } from '../app/app.ts'
import { type CommandName, COMMANDS } from './commands.ts'

const MENU: CommandName[] = [
  'looks',
  'rules',
  'watch',
  'activity',
  'draw',
  'library',
  'open',
  'paste',
  'rewind',
  'lab',
  'twin',
  'share',
  'benchmark',
  'help',
]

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

  const items = MENU.map((name) => {
    const [item, command] = [buttonFor(app, name, true), COMMANDS[name]]
    // The style sheet prints the key, which keeps it out of the button's name.
    if ('keys' in command) item.appendChild(el('kbd')).dataset.key = keyName(command.keys[0])
    item.addEventListener('click', () => showMenu(false))
    return item
  })
  const view = el(
    'div',
    { className: 'view-buttons' },
    ...(['undo', 'redo', 'zoomOut', 'fit', 'zoomIn'] as const).map((name) => buttonFor(app, name)),
  )
  const menu = el('div', { className: 'menu glass', hidden: true }, ...items, view)
  const more = commandButton({ label: 'More', icon: 'more' }, () => showMenu(Boolean(menu.hidden)), true)
  const showMenu = (shown: boolean): void => {
    if (!shown && menu.matches(':focus-within')) app.board.focus({ preventScroll: true })
    menu.hidden = !shown
    more.ariaExpanded = String(shown)
  }
  showMenu(false)
  closeOnPressOutside(
    app.root,
    [menu, more],
    () => !menu.hidden,
    () => showMenu(false),
  )
  app.root.addEventListener('keydown', ({ key }) => key === 'Escape' && showMenu(false), { capture: true })
  watch(
    () => [app.sheets.current, app.drawing.current],
    () => showMenu(false),
  )

  const buttons = [
    play,
    buttonFor(app, 'step'),
    buttonFor(app, 'restart'),
    buttonFor(app, 'soup', true),
    buttonFor(app, 'screenshot'),
  ]
  const extras = (['twin', 'watch'] as const).map((name) =>
    Object.assign(buttonFor(app, name), { className: 'wide-only' }),
  )
  return el(
    'div',
    { className: 'toolbar bar glass', role: 'group', ariaLabel: 'Playback' },
    ...buttons,
    ...extras,
    more,
    menu,
  )
}
