// Moves a dive's camera by itself: down to the gliders of the next depth, or back up to the board.
import type { Place } from '../../core/rect.ts'
import { centreOf, panned, pointOf, zoomedTo } from '../camera.ts'
import type { Diver } from './diver.ts'

/** In doublings of the zoom a second. */
const [DESCENT_RATE, ASCENT_RATE] = [1.5, 3.5]
/** A descent ends where the screen's shorter side has this many cells. */
const CLOSE_CELLS = 110
/** The share of the target's distance from the middle that is left after each doubling. */
const CENTRING = 0.4

/** Moves the camera by so many seconds, and says whether there is further to go. */
export type Pilot = (seconds: number) => boolean

export async function descend(diver: Diver): Promise<Pilot> {
  const from = diver.position.peek()
  const half = centreOf(from.camera)
  const closeZoom = Math.min(12, (2 * Math.min(half.x, half.y)) / CLOSE_CELLS)
  const isClose = from.depth === 0 || from.camera.zoom >= 0.9 * closeZoom
  const above = diver.scales.convert(from, isClose ? from.depth : from.depth - 1)
  const target: Place = await diver.aim(above, above.camera)
  let elapsed = 0
  return (seconds) => {
    if (diver.isBehind) return true
    const now = diver.position.peek()
    const { camera } = diver.scales.convert(now, above.depth + 1)
    const left = Math.log2(closeZoom / camera.zoom)
    // It sets off and arrives gently.
    const doublings = Math.min(
      left,
      DESCENT_RATE * seconds * Math.min(1, (elapsed += seconds) + 0.2, left + 0.15),
    )
    const [at, middle, share] = [pointOf(camera, target), centreOf(camera), 1 - CENTRING ** doublings]
    const zoomed = zoomedTo(now.camera, now.camera.zoom * 2 ** doublings, at)
    diver.move(panned(zoomed, (middle.x - at.x) * share, (middle.y - at.y) * share))
    return left - doublings > 0.01
  }
}

/** `zoom` is the board's own, to come back to. */
export function ascend(diver: Diver, zoom: number): Pilot {
  return (seconds) => {
    const { depth, camera } = diver.position.peek()
    const wanted = camera.zoom / 2 ** (ASCENT_RATE * Math.max(1, depth / 2) * seconds)
    diver.move(zoomedTo(camera, depth === 0 ? Math.max(wanted, Math.min(zoom, camera.zoom)) : wanted))
    return depth > 0 || wanted > zoom
  }
}
