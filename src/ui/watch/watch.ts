// Watch mode: the board alone, with a camera that wanders, and a new soup whenever one has settled.
import { LOOK_NAMES } from '../../core/style.ts'
import { isDrawing } from '../../document/timeline.ts'
import { RULE_GALLERY } from '../../library/rule-gallery.ts'
import { swallow } from '../app/stray-presses.ts'
import { makeSoup, randomSeed } from '../app/actions.ts'
import type { App } from '../app/app.ts'

/** The style sheet's fade takes this long. */
const FADE_MS = 1200
/** How long a settled soup is left to be looked at, and how long a tour stays with one that never settles. */
const [LINGER_MS, TOUR_STOP_MS] = [5000, 90_000]
/** Some boards are too large to be proved settled, so they are given up after this long. */
const LONGEST_MS = 20 * 60_000

const pick = <T>(choices: readonly T[]): T => choices[Math.floor(Math.random() * choices.length)]

/** Goes on until a key or a tap. */
export function enterWatchMode(app: App): void {
  const { session, root } = app
  if (app.isWatching.value) return
  const ending = new AbortController()
  const options = { capture: true, signal: ending.signal }
  let [soupMs, settledMs, isFading] = [0, 0, false]

  const renew = async (): Promise<void> => {
    root.classList.add('fading')
    await new Promise((resolve) => setTimeout(resolve, FADE_MS))
    if (ending.signal.aborted || isDrawing(session.timeline)) return
    const { rule, density } = pick(RULE_GALLERY)
    if (app.tours.value) session.present({ look: pick(LOOK_NAMES.filter((look) => look !== 'plain')) })
    await makeSoup(app, { seed: randomSeed(), ...(app.tours.value && { rule, density }) }, true)
    await app.viewer.drawn()
  }
  // Only time in sight counts. A hidden page gets no frames, so it neither steps nor draws.
  const timer = setInterval(() => {
    const { timeline, settling } = session
    if (document.hidden || isFading || isDrawing(timeline)) return
    soupMs += 1000
    settledMs = settling ? settledMs + 1000 : 0
    if (settledMs < LINGER_MS && soupMs < (app.tours.value ? TOUR_STOP_MS : LONGEST_MS)) return
    ;[soupMs, settledMs, isFading] = [0, 0, true]
    app.attempt(() => renew().finally(() => ((isFading = false), root.classList.remove('fading'))))
  }, 1000)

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
  scope.addEventListener('keydown', (event) => (event.preventDefault(), stop()), options)
  scope.addEventListener('pointerdown', (event) => (swallow(root, event), stop()), options)
  // Esc leaves full screen without reaching the page.
  root.addEventListener('fullscreenchange', () => document.fullscreenElement || stop(), options)
  app.lifetime.addEventListener('abort', stop, options)

  const setWatching = (isWatching: boolean): void => {
    app.isWatching.value = root.classList.toggle('watching', isWatching)
    app.follower.follow(!isWatching ? 'off' : session.timeline.origin.soup ? 'activity' : 'pattern')
  }
  ending.signal.addEventListener('abort', () => {
    clearInterval(timer)
    root.classList.remove('fading')
    if (document.fullscreenElement === root) document.exitFullscreen().catch(() => {})
    setWatching(false)
  })
  for (const dock of app.docks) dock.close()
  app.board.focus({ preventScroll: true })
  session.setRunning(true)
  setWatching(true)
}
