import { MAX_REPLAYED_CELLS } from '../core/limits.ts'
import { Session } from '../session/session.ts'
import { watch } from '../session/watch.ts'
import { Tasks } from '../workers/tasks.ts'
import { Stage } from './stage.ts'

/** A paused board is rendered as a still once it has been left alone for this long. */
const REST_MS = 250

/** Puts a still on the screen whenever the board is paused, so that the screen shows what a screenshot would. */
export function renderWhenPaused(stage: Stage, session: Session, tasks: Tasks, lifetime: AbortSignal): void {
  let timer: ReturnType<typeof setTimeout> | undefined
  let attempt = new AbortController()
  const render = async (stop: AbortSignal): Promise<void> => {
    const { StillRenderer } = await import('./still-renderer.ts')
    stop.throwIfAborted()
    const [picture] = await new StillRenderer(stage, session, tasks).render(
      [stage.coverage!],
      stage.paint,
      stop,
    )
    if (!stop.aborted) stage.adopt(picture)
    picture.dispose()
  }
  const restart = (): void => {
    clearTimeout(timer)
    attempt.abort()
    if (
      session.running ||
      session.isBusy ||
      lifetime.aborted ||
      !stage.coverage ||
      session.runner.run.boardCells > MAX_REPLAYED_CELLS
    )
      return
    const { signal } = (attempt = new AbortController())
    // The screen has a good picture already, so a failure, as for lack of memory, is not worth a message.
    timer = setTimeout(() => render(signal).catch(() => {}), REST_MS)
  }
  watch(() => [session.running, session.isBusy, session.style, stage.samples.value], restart)
  lifetime.addEventListener('abort', restart)
}
