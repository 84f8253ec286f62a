import type { Boxed } from '../../analysis/census/pick.ts'
import { formatCount } from '../../core/numbers.ts'
import { maxBig } from '../../core/rect.ts'
import { firstGeneration, type Moment, passesThrough } from '../../core/timeline.ts'
import { svg } from '../kit/dom.ts'
import { createOverlay, outline } from '../kit/overlay.ts'
import type { App } from '../shell/app.ts'

/** The run starts this many generations early, at this speed. */
const [LEAD_GENERATIONS, WATCHING_SPEED] = [30n, 6]

/** Plays slowly through the moment at which an object formed, with its place marked for as long as the notice stays. */
export async function watchItForm(app: App, seen: Moment, object: Boxed, name: string): Promise<void> {
  const { player } = app
  const { generation, box } = await (await player.lab()).findFormation(seen, object)
  if (!passesThrough(player.state.timeline, seen)) return
  player.navigator.flyTo(box, 16n)
  await player.seek(maxBig(firstGeneration(seen.timeline), generation - LEAD_GENERATIONS))
  player.borrowSpeed(WATCHING_SPEED)
  player.setRunning(true)

  const mark = svg('path', { class: 'forming' })
  const overlay = createOverlay(app.board, mark)
  const draw = (): void => mark.setAttribute('d', outline(player.state.camera, box, 6))
  const stopDrawing = player.moved.listen(draw)
  draw()
  app.notices.show(`${name} forms at generation ${formatCount(generation)}.`, {
    sticky: true,
    holds: () =>
      passesThrough(player.state.timeline, seen) && player.state.generation <= generation + LEAD_GENERATIONS,
    onGone: () => (stopDrawing(), overlay.remove()),
  })
}
