import type { PlayerState } from '../../player/state.ts'

/** The speed slider is logarithmic up to this power of ten, and "max" just beyond. HashLife reaches much further. */
export function speedDecades({ engine }: PlayerState): number {
  return engine.canLeap ? 12 : 5
}

/** The next of 1, 2, 5, 10, 20, 30, 60, 100, 200, 500, … and "max", up or down from the current speed. */
export function nudgedSpeed(state: PlayerState, direction: 1 | -1): number {
  const decades = Array.from({ length: speedDecades(state) - 2 }, (_, i) => 10 ** (i + 2))
  const stops = [1, 2, 5, 10, 20, 30, 60, ...decades.flatMap((ten) => [ten, 2 * ten, 5 * ten]), Infinity]
  const { speed } = state
  return direction > 0
    ? (stops.find((stop) => stop > speed) ?? Infinity)
    : (stops.findLast((stop) => stop < speed) ?? Math.min(1, speed))
}
