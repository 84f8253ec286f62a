import type { App } from '../shell/app.ts'
import { type Command, keyOf } from '../kit/command.ts'
import { COMMANDS } from '../shell/commands.ts'
import { isTextEntry } from '../kit/dom.ts'

/** The keys that a focused control or sheet has its own use for. */
function claims(target: Element, key: string): boolean {
  if (isTextEntry(target)) return key !== 'Escape'
  if (target.matches('button, a, select, [type=checkbox]') && (key === ' ' || key === 'Enter')) return true
  return key.startsWith('Arrow') && target.matches('select, [type=range], .sheet .body, .sheet .body *')
}

/** Listens in the capture phase, because lil-gui stops key events from bubbling. */
export function bindKeys(app: App, scope: GlobalEventHandlers & EventTarget): void {
  const { root, board, sheets, drawing } = app
  const options = { capture: true, signal: app.lifetime }
  const commands: Command<App>[] = Object.values(COMMANDS)
  let byPointer = false

  scope.addEventListener(
    'keydown',
    (event) => {
      const key = keyOf(event)
      byPointer = false
      if (!key || (event.target instanceof Element && claims(event.target, key))) return
      const command = commands.find(({ keys }) => keys?.includes(key))
      if (key === 'Escape' && sheets.current) sheets.close()
      else if (app.takesKey?.(key)) event.preventDefault()
      else if (key === 'Escape' && drawing.current) drawing.close()
      else if (key === 'Escape') app.notices.dismissLast()
      else if (command) {
        event.preventDefault()
        // A held key must not queue up more than the device can do.
        if (!event.repeat || !app.player.state.isBusy) app.attempt(() => command.run(app))
      }
    },
    options,
  )

  // A control that was used by pointer gives the focus back, or Space would press it again instead of pausing.
  const refocus = (event: Event): void => {
    const used = event.target instanceof Element ? event.target : null
    if (
      !byPointer ||
      isTextEntry(used) ||
      (event.type === 'click' && used?.closest('select, label:not(:has([type=checkbox]))'))
    )
      return
    if (event.type !== 'click' || !used?.closest('.sheet') || used.closest('button, label'))
      board.focus({ preventScroll: true })
  }
  root.addEventListener('pointerdown', () => (byPointer = true), options)
  for (const type of ['click', 'change']) root.addEventListener(type, refocus, options)
  root.addEventListener(
    'focusout',
    ({ relatedTarget, target }) => {
      // lil-gui blurs a text box on Enter.
      if (!relatedTarget && !byPointer && isTextEntry(target) && document.hasFocus())
        queueMicrotask(() => board.focus({ preventScroll: true }))
    },
    options,
  )
  for (const dock of [sheets, drawing, app.rewinding])
    dock.changed.listen(() => dock.current || board.focus({ preventScroll: true }))
}
