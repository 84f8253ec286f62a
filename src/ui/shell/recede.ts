import { computed } from '@preact/signals-core'
import type { App } from '../app/app.ts'

const IDLE_MS = 6000

/** The first screen's panels fade while a board runs and is only being looked at. Any move or key brings them back. */
export function recedeWhileWatched({ root, session, docks, lifetime }: App): void {
  const isWatched = computed(() => session.running && docks.every(({ current }) => !current))
  let timer: ReturnType<typeof setTimeout> | undefined
  const recede = (): unknown => root.classList.toggle('receding', !root.querySelector('[aria-expanded=true]'))
  const wake = (): void => {
    clearTimeout(timer)
    root.classList.remove('receding')
    if (isWatched.value) timer = setTimeout(recede, IDLE_MS)
  }
  for (const type of ['pointermove', 'pointerdown', 'keydown', 'wheel'])
    root.ownerDocument.addEventListener(type, wake, { capture: true, passive: true, signal: lifetime })
  isWatched.subscribe(wake)
}
