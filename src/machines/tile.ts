// A tile is what stands on one node. Any tile's output fits any tile's input, in lane and in phase.
import { evolved, type Glider, gliderPoints } from '../analysis/aim/gliders.ts'
import { filterPoints } from '../analysis/tiles/cluster.ts'
import { type Points, Tiles } from '../analysis/tiles/tiles.ts'
import { type Direction, isInTile, PITCH, SLOT } from './lattice.ts'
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

function afterSlot(points: Points, { primer }: Tile, slot: number, incoming: readonly Glider[]): Points {
  const gliders = primer && slot < primer[1] ? [primer[0]] : incoming
  return evolved([...points, ...gliders.flatMap((glider) => gliderPoints(glider, 0))], SLOT)
}

/** A tile's cells after some slots, in each of which the gliders that `incoming` gives come in. */
export function runTile(tile: Tile, slots: number, incoming: (slot: number) => readonly Glider[]): Points {
  let points = tile.parts.flatMap(pointsOf)
  for (let slot = 0; slot < slots; slot++) points = afterSlot(points, tile, slot, incoming(slot))
  return points
}

/** The cells on a tile's node at the start of every slot, once some streams have filled it. */
export function steadyCellsOf(tile: Tile, streams: readonly Glider[]): Points {
  for (let [points, slot] = [tile.parts.flatMap(pointsOf), 0]; ; slot++) {
    // Gliders on their way in are kept, and those that have left are dropped.
    const next = filterPoints(afterSlot(points, tile, slot, streams), (x, y) => isInTile(x, y, -PITCH))
    if (slot >= (tile.primer?.[1] ?? 0) && Tiles.of(next).equals(Tiles.of(points)))
      return filterPoints(next, isInTile)
    points = next
  }
}
