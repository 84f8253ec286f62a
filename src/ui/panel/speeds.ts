import type { Player } from '../../player/player.ts'

/** The speed slider is logarithmic up to this power of ten, and "max" just beyond. HashLife reaches much further. */
export function speedDecades({ session: { run } }: Player): number {
  const { grid, rule } = run.timeline.origin.world
  return !grid && rule.states === 2 ? 12 : 5
}

/** The next of 1, 2, 5, 10, 20, 30, 60, 100, 200, 500, … and "max", up or down from the current speed. */
export function nudgedSpeed(player: Player, direction: 1 | -1): number {
  const decades = Array.from({ length: speedDecades(player) - 2 }, (_, i) => 10 ** (i + 2))
  const stops = [1, 2, 5, 10, 20, 30, 60, ...decades.flatMap((ten) => [ten, 2 * ten, 5 * ten]), Infinity]
  const { speed } = player.playback
  return direction > 0
    ? (stops.find((stop) => stop > speed) ?? Infinity)
    : (stops.findLast((stop) => stop < speed) ?? Math.min(1, speed))
}
