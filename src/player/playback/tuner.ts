import type { Playback } from './playback.ts'
import type { Session } from '../session.ts'

const NEEDED_AFTER_MS = 1000
const QUIET_MS = 2500

/**
 * Decides when to probe for the device's fastest kernels. Compiling them makes the picture stutter, so it waits
 * until the GPU has been what limits the speed, and then for a quiet moment: a pause, or a hidden tab.
 */
export function tuneWhenQuiet(session: Session, playback: Playback): void {
  let behindMs = 0
  let timer: ReturnType<typeof setTimeout> | undefined
  let probe: AbortController | null = null

  const start = (): void => {
    const { device } = session.backend
    if (!device || device.tuned || session.disposed) return
    if (probe || session.queued > 0 || session.jobs.active.size > 0 || (playback.running && !document.hidden))
      return wait()
    probe = new AbortController()
    // An interrupted probe starts again at the next quiet moment.
    device
      .tune(undefined, probe.signal)
      .catch(wait)
      .finally(() => (probe = null))
  }
  const wait = (): void => {
    clearTimeout(timer)
    probe?.abort()
    if (behindMs >= NEEDED_AFTER_MS) timer = setTimeout(start, QUIET_MS)
  }

  playback.fellBehind.listen((workMs) => (behindMs += session.run.engine.kind === 'gpu' ? workMs : 0))
  for (const activity of [session.changed, session.stage.moved, session.jobs.changed]) activity.listen(wait)
}
