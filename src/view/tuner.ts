import { ENGINES } from '../engines/catalogue.ts'
import { Session } from '../session/session.ts'
import { watch } from '../session/watch.ts'
import { Graphics } from './graphics.ts'

const NEEDED_AFTER_MS = 1000
const QUIET_MS = 2500
const WARM_UP_MS = 300

/**
 * Decides when to probe for the device's fastest kernels. Compiling them makes the picture stutter, so it waits
 * until the GPU has been what limits the speed, and then for a quiet moment: a pause, or a hidden tab.
 */
export function tuneWhenQuiet(graphics: Graphics, session: Session, lifetime: AbortSignal): void {
  const { jobs, playback, runner } = session
  let timer: ReturnType<typeof setTimeout> | undefined
  let probe: AbortController | null = null
  const start = (): void => {
    const { device } = graphics
    if (!device || device.probed || lifetime.aborted) return
    if (probe || session.isBusy || jobs.active.value.length > 0 || (session.running && !document.hidden))
      return wait()
    probe = new AbortController()
    device
      .tune(undefined, probe.signal)
      .catch(runner.report)
      .finally(() => (probe = null))
  }
  const wait = (): void => {
    clearTimeout(timer)
    probe?.abort()
    if (playback.gpuBehindMs >= NEEDED_AFTER_MS) timer = setTimeout(start, QUIET_MS)
  }
  watch(() => [session.document, session.running, session.isBusy, jobs.active.value], wait)

  // Each new board's kernel is warmed up. A software renderer stops drawing while it compiles, so there that waits for a pause.
  const warmUp = (): void => {
    const [{ device }, kind] = [graphics, runner.engineKind.value]
    if (
      device &&
      kind &&
      ENGINES[kind].onGpu &&
      !lifetime.aborted &&
      !(device.context.isSoftware && session.running)
    )
      device.warmUp(session.world).catch(runner.report)
  }
  watch(
    () => [session.world, session.running],
    () => setTimeout(warmUp, WARM_UP_MS),
  )
}
