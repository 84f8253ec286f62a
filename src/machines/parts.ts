// The library's parts as tiles are made of them: turned, moved, and in some phase.
import { evolved } from '../analysis/aim/gliders.ts'
import { moved, oriented, symmetriesOf } from '../analysis/tiles/shape.ts'
import { loadTiles, type Points } from '../analysis/tiles/tiles.ts'
import { LIFE } from '../core/rule.ts'
import { patternFor } from '../library/entry.ts'
import { PARTS } from '../library/parts.ts'

/** `turn` is an index into `ORIENTATIONS`. */
export type PlacedPart = readonly [name: string, turn: number, x: number, y: number, phase: number]

export const ORIENTATIONS = symmetriesOf(LIFE)

const shapes = new Map<string, Points>()

export function pointsOf([name, turn, x, y, phase]: PlacedPart): Points {
  if (!shapes.has(name)) {
    const pattern = patternFor(PARTS.find((entry) => entry.name === name)!)
    shapes.set(name, loadTiles(pattern, pattern.cells, { x: 0n, y: 0n }).points())
  }
  const points = moved(oriented(shapes.get(name)!, ORIENTATIONS[turn]), x, y)
  return phase > 0 ? evolved(points, phase) : points
}
