import { watch } from '../../session/watch.ts'
import type { App } from '../app/app.ts'
import { closeOnPressOutside } from '../app/stray-presses.ts'
import { commandButton, keyName } from '../kit/command.ts'
import { el } from '../kit/dom.ts'
import { type CommandName, COMMANDS } from './commands.ts'

/** Those with a class are here only while the toolbar has no room for them. */
const ITEMS: [CommandName, className?: string][] = [
  ['library', 'roomy-only'],
  ['draw', 'roomy-only'],
  ['watch', 'wide-only'],
  ['scenes'],
  ['looks'],
  ['rules'],
  ['lab'],
  ['rewind'],
  ['open'],
  ['share'],
  ['notes'],
  ['challenges'],
  ['machines'],
  ['help'],
]
const VIEW_BUTTONS: CommandName[] = ['undo', 'zoomOut', 'fit', 'zoomIn', 'activity']

/** The More button, and its menu. */
export function createMenu(
  app: App,
  toolbar: HTMLElement,
  buttonFor: (name: CommandName, labelled?: boolean) => HTMLElement,
): [more: HTMLElement, menu: HTMLElement] {
  const items = ITEMS.map(([name, className = '']) => {
    const [item, command] = [Object.assign(buttonFor(name, true), { className }), COMMANDS[name]]
    // The style sheet prints the key, which keeps it out of the button's name.
    if ('keys' in command) item.appendChild(el('kbd')).dataset.key = keyName(command.keys[0])
    item.addEventListener('click', () => show(false))
    return item
  })
  const view = el('div', { className: 'view-buttons' }, ...VIEW_BUTTONS.map((name) => buttonFor(name)))
  const menu = el('div', { className: 'menu glass' }, ...items, view)
  const more = commandButton({ label: 'More', icon: 'more' }, () => show(Boolean(menu.hidden)), true)
  const show = (shown: boolean): void => {
    if (!shown && menu.matches(':focus-within')) app.board.focus({ preventScroll: true })
    menu.hidden = !shown
    more.ariaExpanded = String(shown)
  }
  show(false)
  closeOnPressOutside(
    app.root,
    [toolbar],
    () => !menu.hidden,
    () => show(false),
  )
  app.root.addEventListener('keydown', ({ key }) => key === 'Escape' && show(false), { capture: true })
  watch(
    () => [app.sheets.current, app.drawing.current, app.isWatching.value],
    () => show(false),
  )
  return [more, menu]
}
