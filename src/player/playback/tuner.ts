import { ENGINES } from '../../engines/catalogue.ts'
import type { Stage } from '../../view/stage.ts'
import type { Graphics } from '../graphics.ts'
import type { Jobs } from '../jobs.ts'
import type { News } from '../news.ts'
import type { Queue } from '../queue.ts'
import type { Foreground } from '../run/foreground.ts'
import type { Playback } from './playback.ts'

interface Needs {
  readonly graphics: Graphics
  readonly foreground: Foreground
  readonly queue: Queue
  readonly jobs: Jobs
  readonly playback: Playback
  readonly stage: Stage
  readonly news: News
  readonly lifetime: AbortSignal
}

const NEEDED_AFTER_MS = 1000
const QUIET_MS = 2500
const WARM_UP_MS = 300

/**
 * Decides when to probe for the device's fastest kernels. Compiling them makes the picture stutter, so it waits
 * until the GPU has been what limits the speed, and then for a quiet moment: a pause, or a hidden tab.
 */
export function tuneWhenQuiet(needs: Needs): void {
  const { graphics, queue, jobs, playback, stage, news, lifetime } = needs
  let behindMs = 0
  let timer: ReturnType<typeof setTimeout> | undefined
  let probe: AbortController | null = null

  const start = (): void => {
    const { device } = graphics
    if (!device || device.probed || lifetime.aborted) return
    if (probe || queue.length > 0 || jobs.active.size > 0 || (playback.running && !document.hidden))
      return wait()
    probe = new AbortController()
    // The device does not let an interrupted probe be due again.
    device
      .tune(undefined, probe.signal)
      .catch(news.report)
      .finally(() => (probe = null))
  }
  const wait = (): void => {
    clearTimeout(timer)
    probe?.abort()
    if (behindMs >= NEEDED_AFTER_MS) timer = setTimeout(start, QUIET_MS)
  }

  playback.gpuFellBehind.listen((ms) => (behindMs += ms))
  for (const activity of [news.changed, stage.moved, jobs.changed]) activity.listen(wait)
}

/** Warms up each new board's kernel. A software renderer stops drawing while it compiles, so there that waits for a pause. */
export function warmUpBoards({ graphics, foreground, playback, news, lifetime }: Needs): void {
  let warmed: unknown
  news.changed.listen(() => {
    const [{ device }, { run }] = [graphics, foreground]
    if (!device || !run || run === warmed || (device.context.isSoftware && playback.running)) return
    warmed = run
    // Whether the first board is to play is known only once it has been drawn.
    setTimeout(() => {
      if (device.context.isSoftware && playback.running) warmed = null
      else if (!lifetime.aborted && ENGINES[run.engine.kind].onGpu)
        device.warmUp(run.timeline.origin.world).catch(news.report)
    }, WARM_UP_MS)
  })
}
