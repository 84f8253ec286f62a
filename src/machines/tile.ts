// A tile is what stands on one node. Any tile's output fits any tile's input, in lane and in phase.
import { evolved, type Glider, gliderPoints } from '../analysis/aim/gliders.ts'
import type { Points } from '../analysis/tiles/tiles.ts'
import { type Direction, SLOT } from './lattice.ts'
import { type PlacedPart, pointsOf } from './parts.ts'

/**
 * - A gun sends a stream, and an eater takes one. A turn sends its stream on another way.
 * - A split sends its stream on, and a copy another way.
 * - A gate sends its stream on, and each of its gliders destroys one of the stream that crosses.
 *
 * Where two streams cross with no tile, they miss each other.
 */
export type TileName =
  | `${'gun' | 'eater'} ${Direction}`
  | `${'turn' | 'split' | 'gate'} ${Direction} ${Direction}`

export interface Tile {
  readonly parts: readonly PlacedPart[]
  /**
   * The slots by which a glider is later than if it had flown straight through, for each output. For a gate's second,
   * it is how many slots after its own the glider that it destroys came in.
   */
  readonly lags: readonly number[]
  /** A gun is a loop, which is filled by putting this glider in for so many slots. */
  readonly primer?: readonly [Glider, slots: number]
}

/** For each direction, the glider that is about to come into a tile at the start of a slot. */
export type Lanes = Record<Direction, Glider>

export function portsOf(name: TileName): { inputs: Direction[]; outputs: Direction[] } {
  const [kind, ...ways] = name.split(' ') as [string, ...Direction[]]
  return {
    inputs: kind === 'gun' ? [] : kind === 'gate' ? ways : [ways[0]],
    outputs: kind === 'eater' ? [] : kind === 'turn' ? [ways[1]] : ways,
  }
}

/** A tile's cells after some slots, in each of which the gliders that `incoming` gives come in. */
export function runTile(
  { parts, primer }: Tile,
  slots: number,
  incoming: (slot: number) => readonly Glider[],
): Points {
  let points = parts.flatMap(pointsOf)
  for (let slot = 0; slot < slots; slot++) {
    const gliders = primer && slot < primer[1] ? [primer[0]] : incoming(slot)
    points = evolved([...points, ...gliders.flatMap((glider) => gliderPoints(glider, 0))], SLOT)
  }
  return points
}
