import { lcm } from '../tiles/lcm.ts'
import type { Identity } from './identity.ts'

/** Something that is the same again after a period, moved by (dx, dy). */
export interface Recurrence {
  readonly period: number
  readonly dx: number
  readonly dy: number
}

export function motionOf({ period, dx, dy }: Recurrence): Pick<Identity, 'period' | 'dx' | 'dy' | 'speed'> {
  if (dx === 0 && dy === 0) return { period }
  const [short, long] = [Math.abs(dx), Math.abs(dy)].sort((a, b) => a - b)
  const divisor = [short, long].reduce(
    (all, side) => (side === 0 ? all : (all * side) / lcm(all, side)),
    period,
  )
  const isOblique = short !== 0 && short !== long
  const distance = isOblique
    ? `(${long / divisor},${short / divisor})`
    : long === divisor
      ? ''
      : long / divisor
  return { period, dx, dy, speed: `${distance}c${period === divisor ? '' : `/${period / divisor}`}` }
}
