// A burn map says when each place last changed. shaders/looks/burn.glsl colours it.
import type { Rect } from './rect.ts'

export interface BurnMap {
  /** It is true of the run up to here. */
  readonly generation: bigint
  readonly rect: Rect
  /** Its blocks are 2^level cells a side. */
  readonly level: number
  /** In blocks. The width is a multiple of four. */
  readonly width: number
  readonly height: number
  /** For each block, the `burnTime` at which it last changed, or 0. */
  readonly times: Uint8Array
}

/** The generations since a run began, on a logarithmic scale that fits a byte. It rises by ten for each doubling. */
export function burnTime(age: bigint): number {
  return Math.min(255, 10 * Math.log2(1 + Number(age)))
}
