// Watch mode: the board alone, filling the screen, with one soup after another.
import { keyOf } from '../kit/command.ts'
import { swallow } from '../app/stray-presses.ts'
import type { App } from '../app/app.ts'
import { addStyles } from '../kit/dom.ts'
import { playSoups } from './playlist.ts'
import { WATCHING_KEYS } from './watching-keys.ts'
import css from './watch.css?inline'

/** Goes on until a tap, or any key but those for the speed and a screenshot. */
export function enterWatchMode(app: App): void {
  const { session, root } = app
  if (app.isWatching.value) return
  const ending = new AbortController()
  const options = { capture: true, signal: ending.signal }

  // Both can be refused, as when no click came first, and watching is still worth it without them.
  const stayAwake = async (): Promise<void> => {
    const lock = await navigator.wakeLock?.request('screen').catch(() => null)
    if (ending.signal.aborted) await lock?.release()
    else ending.signal.addEventListener('abort', () => void lock?.release())
  }
  void stayAwake()
  document.addEventListener('visibilitychange', () => document.hidden || void stayAwake(), options)
  root.requestFullscreen?.().catch(() => {})

  const scope: GlobalEventHandlers = app.isPage ? window : root
  const stop = (): void => ending.abort()
  const onKey = (event: KeyboardEvent): void => {
    // Shift is on its way to +.
    if (event.key === 'Shift' || WATCHING_KEYS.includes(keyOf(event) ?? '')) return
    event.preventDefault()
    stop()
  }
  scope.addEventListener('keydown', onKey, options)
  scope.addEventListener('pointerdown', (event) => (swallow(root, event), stop()), options)
  // Esc leaves full screen without reaching the page.
  root.addEventListener('fullscreenchange', () => document.fullscreenElement || stop(), options)
  app.lifetime.addEventListener('abort', stop, options)

  ending.signal.addEventListener('abort', () => {
    if (document.fullscreenElement === root) document.exitFullscreen().catch(() => {})
    app.isWatching.value = root.classList.toggle('watching', false)
  })
  addStyles(root, 'watch', css)
  for (const dock of app.docks) dock.close()
  app.board.focus({ preventScroll: true })
  session.setRunning(true)
  app.isWatching.value = root.classList.toggle('watching', true)
  app.attempt(() => playSoups(app, ending.signal).finally(stop))
}
