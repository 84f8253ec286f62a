import { DEFAULT_SPEED } from '../../core/settings.ts'
import { ENGINES } from '../../engines/catalogue.ts'
import { Session } from '../../session/session.ts'
import type { App } from '../app/app.ts'

/** The speed slider is logarithmic up to this power of ten, and "max" just beyond. HashLife reaches much further. */
export function speedDecades({ world }: Session): number {
  return ENGINES.hashlife.refuses(world) ? 5 : 12
}

/** The next of 1, 2, 5, 10, 20, 30, 60, 100, 200, 500, … and "max", up or down from the current speed. */
export function nudgedSpeed({ session, isWatching }: App, direction: 1 | -1): number {
  const decades = Array.from({ length: speedDecades(session) - 2 }, (_, i) => 10 ** (i + 2))
  const stops = [1, 2, 5, 10, 20, 30, 60, ...decades.flatMap((ten) => [ten, 2 * ten, 5 * ten]), Infinity]
  // In watch mode each shot has a speed of its own, which follows from the chosen one.
  const speed = isWatching.value ? (session.document.speed ?? DEFAULT_SPEED) : session.speed
  return direction > 0
    ? (stops.find((stop) => stop > speed) ?? Infinity)
    : (stops.findLast((stop) => stop < speed) ?? Math.min(1, speed))
}
