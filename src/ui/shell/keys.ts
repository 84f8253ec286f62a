import { watch } from '../../session/watch.ts'
import { type Command, keyOf } from '../kit/command.ts'
import { isTextEntry } from '../kit/dom.ts'
import type { App } from '../app/app.ts'
import { WATCHING_KEYS } from '../watch/watching-keys.ts'
import { COMMANDS } from './commands.ts'

/** The keys that a focused control or sheet has its own use for. */
function claims(target: Element, key: string): boolean {
  if (target.closest('dialog.figure')) return true
  // A box that has something to cancel takes Esc too.
  if (isTextEntry(target)) return key !== 'Escape' || target.matches('[enterkeyhint]')
  if (target.matches('select') && /^[\p{L}\p{N}]$/u.test(key)) return true
  if (target.matches('button, a, summary, select, [type=checkbox]') && (key === ' ' || key === 'Enter'))
    return true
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
      if (app.isWatching.value && !WATCHING_KEYS.includes(key)) return
      if (key === 'Escape' && sheets.current) return sheets.close()
      if (key === 'Escape' && app.guides.current) return app.guides.close()
      const command = commands.find(({ keys }) => keys?.includes(key))
      const isTaken = app.takesKey?.(key, event.repeat)
      if (key === 'Escape' && !isTaken)
        return drawing.current ? drawing.close() : void app.notices.dismissLast()
      if (!isTaken && !command) return
      event.preventDefault()
      // The user has turned to the board, and Space must not press a button that they have left behind.
      if (event.target instanceof Element && event.target.matches('.bar button'))
        board.focus({ preventScroll: true })
      // A held key must not queue up more than the device can do.
      if (isTaken || !command || (event.repeat && (!command.repeats || app.session.isBusy))) return
      app.attempt(() => command.run(app))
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
    if (event.type !== 'click' || !used?.closest('.sheet') || used.closest('button, label, summary'))
      board.focus({ preventScroll: true })
  }
  root.addEventListener('pointerdown', () => (byPointer = true), options)
  for (const type of ['click', 'change']) root.addEventListener(type, refocus, options)
  for (const dock of app.docks)
    watch(
      () => dock.current,
      (name) => name || board.focus({ preventScroll: true }),
    )
}
