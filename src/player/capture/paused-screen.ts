import { MAX_REPLAYED_CELLS } from '../../core/limits.ts'
import { influenceAt } from '../../core/timeline.ts'
import type { Changes } from '../changes.ts'
import type { News } from '../news.ts'
import type { Playback } from '../playback/playback.ts'
import type { Darkroom } from './develop.ts'

/** A paused board is developed once it has been left alone for this long. */
const REST_MS = 250

interface Needs extends Darkroom {
  readonly playback: Playback
  readonly changes: Changes
  readonly news: News
  readonly lifetime: AbortSignal
}

/** Puts the developed picture on the screen whenever the board is paused, so that the screen shows what a still would. */
export function developWhenPaused(needs: Needs): void {
  const { stage, foreground, playback, changes, news, lifetime } = needs
  let timer: ReturnType<typeof setTimeout> | undefined
  let attempt = new AbortController()
  let subject: unknown[] = []

  const subjectNow = (): unknown[] => {
    const { run } = foreground
    if (!run || playback.running || changes.arePending) return []
    return [run, influenceAt(run), run.generation, stage.style, stage.revision]
  }
  const isCurrent = (): boolean => {
    const now = subjectNow()
    return now.length === subject.length && now.every((part, i) => part === subject[i])
  }
  const start = async (signal: AbortSignal): Promise<void> => {
    const { develop } = await import('./develop.ts')
    signal.throwIfAborted()
    const [picture] = await develop(needs, [stage.coverage!], stage.paint, signal)
    if (!signal.aborted && isCurrent()) stage.adopt(picture)
    picture.dispose()
  }
  const review = (): void => {
    if (isCurrent() && !lifetime.aborted) return
    clearTimeout(timer)
    attempt.abort()
    subject = subjectNow()
    if (
      subject.length === 0 ||
      lifetime.aborted ||
      !stage.coverage ||
      foreground.run.boardCells > MAX_REPLAYED_CELLS
    )
      return
    const { signal } = (attempt = new AbortController())
    // The screen has a good picture already, so a failure, as for lack of memory, is not worth a message.
    timer = setTimeout(() => start(signal).catch(() => {}), REST_MS)
  }
  for (const signal of [news.changed, stage.refreshed]) signal.listen(review)
  lifetime.addEventListener('abort', review)
}
