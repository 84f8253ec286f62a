import { effect } from '@preact/signals-core'
import { gridRect } from '../../core/grid.ts'
import { pointOf } from '../../view/camera.ts'
import type { Director } from '../../view/director/director.ts'
import { progressOf, spotBetween } from '../../view/director/shot.ts'
import type { App } from '../app/app.ts'
import { el, svg } from '../kit/dom.ts'
import { createOverlay } from '../kit/overlay.ts'

/** The cells between a subject and its ring. */
const RING_MARGIN = 3

/** Shows each shot's caption, and rings what it speaks of. Returns a function that shows a scene's name for a while. */
export function showCaptions(app: App, { current }: Director, stop: AbortSignal): (title: string) => void {
  const line = el('div', { className: 'caption', role: 'status' })
  const ring = svg('circle', { class: 'subject' })
  const overlay = createOverlay(app.board, ring)
  app.root.append(line)

  const stopCaptions = effect(() => {
    const caption = current.value?.shot.caption
    if (caption) line.replaceChildren(el('p', { className: 'glass' }, caption))
    else line.querySelector('p')?.remove()
  })
  const stopRing = effect(() => {
    const [{ shot, first = 0n } = {}, { grid }] = [current.value ?? undefined, app.session.world]
    ring.classList.toggle('shown', shot?.subject !== undefined)
    if (!shot?.subject || !grid) return
    const { camera } = app
    const { start, end, side } = shot.subject
    const spot = spotBetween(start, end, progressOf(shot, Number(app.session.generation - first)))
    const corner = pointOf(camera, gridRect(grid))
    ring.setAttribute('cx', String(corner.x + spot.x * camera.zoom))
    ring.setAttribute('cy', String(corner.y + spot.y * camera.zoom))
    ring.setAttribute('r', String((0.7 * side + RING_MARGIN) * camera.zoom))
  })
  stop.addEventListener('abort', () => {
    stopCaptions()
    stopRing()
    line.remove()
    overlay.remove()
  })
  return (title) => line.replaceChildren(el('h2', { className: 'glass' }, title))
}
