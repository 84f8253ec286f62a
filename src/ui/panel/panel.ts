import { watch } from '../../session/watch.ts'
import type { App } from '../app/app.ts'
import { closeOnPressOutside } from '../app/stray-presses.ts'
import { commandButton } from '../kit/command.ts'
import { el, isTextEntry } from '../kit/dom.ts'

/** The Settings button, and under it the settings, which load when they are first opened. */
export function createPanel(app: App): HTMLElement {
  const body = el('div', { className: 'settings glass', role: 'group', ariaLabel: 'Soup and board' })
  const show = (shown: boolean): void => {
    body.hidden = !shown
    toggle.ariaExpanded = String(shown)
  }
  const open = async (): Promise<void> => {
    const { addSettings } = await import('./settings.ts')
    app.lifetime.throwIfAborted()
    if (!body.firstChild) addSettings(app, body)
    show(true)
  }
  const toggle = commandButton({ label: 'Settings' }, () => (body.hidden ? app.attempt(open) : show(false)))
  toggle.className = 'glass'
  const panel = el('div', { className: 'panel' }, toggle, body)
  show(false)
  app.root.addEventListener(
    'keydown',
    (event) => event.key === 'Escape' && !isTextEntry(event.target) && show(false),
    { capture: true },
  )
  // On a phone it covers the board, as a menu does.
  watch(
    () => app.sheets.current,
    (sheet) => sheet && app.isCompact && show(false),
  )
  closeOnPressOutside(
    app.root,
    [panel, app.notices.element],
    () => app.isCompact && !body.hidden,
    () => show(false),
  )
  return panel
}
