import { effect, signal } from '@preact/signals-core'
import { formedAt } from '../../analysis/census/formation.ts'
import type { Boxed } from '../../analysis/census/pick.ts'
import { NO_CELLS } from '../../core/cells.ts'
import { formatCount } from '../../core/numbers.ts'
import { type Pattern, withoutHistory } from '../../core/pattern.ts'
import { maxBig } from '../../core/rect.ts'
import { firstGeneration, type Moment, passesThrough } from '../../document/timeline.ts'
import { svg } from '../kit/dom.ts'
import { createOverlay, outline } from '../kit/overlay.ts'
import type { App } from '../app/app.ts'

/** The run starts this many generations early, at this speed. */
const [LEAD_GENERATIONS, WATCHING_SPEED] = [30n, 6]

/** Plays slowly through the moment at which an object formed, with its place marked for as long as the notice stays. */
export async function watchItForm(app: App, seen: Moment, object: Boxed, name: string): Promise<void> {
  const { session } = app
  const { generation, box } = await session.jobs.run('Looking for when it formed', ({ signal }) =>
    session.runs.lend(seen, (run) => {
      // Each probe of the search replays from the ones before it.
      run.leavesCheckpoints = true
      const boardAt = (at: bigint): Promise<Pattern> =>
        run
          .seek(at, { signal })
          .then(() => run.read())
          .then(withoutHistory)
      return formedAt(
        object,
        withoutHistory({ ...seen.origin.world, cells: NO_CELLS, generation: 0n }),
        seen.generation,
        firstGeneration(seen),
        boardAt,
      )
    }),
  )
  if (!passesThrough(session.timeline, seen)) return
  app.navigator.flyTo(box, 16n)
  await session.dispatch({
    type: 'seek',
    generation: maxBig(firstGeneration(seen), generation - LEAD_GENERATIONS),
  })
  const isOver = signal(false)
  session.speedOverride.value = { speed: WATCHING_SPEED, holds: () => !isOver.value }
  session.setRunning(true)

  const mark = svg('path', { class: 'forming' })
  const overlay = createOverlay(app.board, mark)
  const stopDrawing = effect(() => mark.setAttribute('d', outline(app.camera, box, 6)))
  app.notices.show(`${name} forms at generation ${formatCount(generation)}.`, {
    sticky: true,
    holds: () => passesThrough(session.timeline, seen) && session.generation <= generation + LEAD_GENERATIONS,
    onGone: () => (stopDrawing(), overlay.remove(), (isOver.value = true)),
  })
}
