import { CellsBuilder } from '../../core/cells-builder.ts'
import type { BoardEdit } from '../../document/timeline.ts'
import type { Cell, Point } from '../../view/camera.ts'

/** Heading right and down. */
const GLIDER = [
  [0, -1],
  [1, 0],
  [-1, 1],
  [0, 1],
  [1, 1],
]
/** Gliders fly this many cells apart, each in a clearing of its own. */
const [SPACING, CLEARING] = [9, 9]

/** A wedge of gliders, about `radius` cells to either side, on the diagonal nearest to a heading. */
export function gliderFleet(origin: Cell, heading: Point, radius: number): BoardEdit[] {
  const [sx, sy] = [Math.sign(heading.x) || 1, Math.sign(heading.y) || 1]
  const [gliders, clearing] = [new CellsBuilder(), new CellsBuilder()]
  const wing = Math.max(1, Math.round(radius / SPACING))
  for (let i = -wing; i <= wing; i++) {
    const [x, y] = [sx * SPACING * Math.min(0, i), sy * SPACING * Math.min(0, -i)]
    for (const [dx, dy] of GLIDER) gliders.add(x + sx * dx, y + sy * dy)
    for (let dy = -CLEARING; dy <= CLEARING; dy++) clearing.add(x - CLEARING, y + dy, 2 * CLEARING + 1)
  }
  return [
    { kind: 'erase', cells: clearing.finish(origin.x, origin.y), isStir: true },
    { kind: 'paint', cells: gliders.finish(origin.x, origin.y), isStir: true },
  ]
}
