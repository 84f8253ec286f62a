// Gliders under Life, as straight lines through space and time.
import type { Grid } from '../../core/grid.ts'
import { LIFE } from '../../core/rule.ts'
import { takeCluster } from '../tiles/cluster.ts'
import { boundsOf, moved, oriented, shapeKey } from '../tiles/shape.ts'
import { Simulation } from '../tiles/simulation.ts'
import { type Points, Tiles } from '../tiles/tiles.ts'

/** Each is 1 or −1. */
export interface Heading {
  readonly dx: number
  readonly dy: number
}

/**
 * None of these numbers changes as a glider flies. Mirrored so that it heads right and down, it is `GLIDER` moved
 * `lane` cells to the right, and `clock` generations ahead of that one.
 */
export interface Glider extends Heading {
  readonly lane: number
  readonly clock: number
}

/** A place on the board that need not be a cell's corner. */
export interface Position {
  readonly x: number
  readonly y: number
}

export const GLIDER: Points = [1, 0, 2, 1, 0, 2, 1, 2, 2, 2]

export function tilesOf(points: Points, grid: Grid | null = null): Tiles {
  const tiles = new Tiles(grid)
  for (let i = 0; i < points.length; i += 2) tiles.add(points[i], points[i + 1])
  return tiles
}

/** Some cells some generations on, alone on the plane. */
export function evolved(points: Points, generations: number): Points {
  return new Simulation(LIFE, Tiles.of(points)).advance(generations).tiles.points()
}

const PHASES = [0, 1, 2, 3].map((phase) => evolved(GLIDER, phase))

/** The sixteen ways that a glider can look, each with the corner of its box. */
const SHAPES = new Map(
  PHASES.flatMap((points, phase) =>
    [1, -1].flatMap((dx) =>
      [1, -1].map((dy) => {
        const mirrored = oriented(points, [dx, 0, 0, dy])
        const box = boundsOf(mirrored)
        return [shapeKey(mirrored, box), { dx, dy, phase, box }] as const
      }),
    ),
  ),
)

/** The glider that some cells are at a generation, if they are one. */
export function asGlider(points: Points, generation: number): Glider | undefined {
  if (points.length !== GLIDER.length) return undefined
  const box = boundsOf(points)
  const shape = SHAPES.get(shapeKey(points, box))
  if (!shape) return undefined
  const { dx, dy, phase } = shape
  return shifted({ dx, dy, lane: 0, clock: phase - generation }, box.x - shape.box.x, box.y - shape.box.y)
}

/** The same glider, moved across and down, and put some generations ahead. */
export function shifted({ dx, dy, lane, clock }: Glider, x: number, y: number, ahead = 0): Glider {
  return { dx, dy, lane: lane + dx * x - dy * y, clock: clock + 4 * dy * y + ahead }
}

export function gliderPoints({ dx, dy, lane, clock }: Glider, generation: number): Points {
  const along = (clock + generation) >> 2
  return oriented(moved(PHASES[(clock + generation) & 3], along + lane, along), [dx, 0, 0, dy])
}

/** Where a glider's middle is. */
export function positionAt({ dx, dy, lane, clock }: Glider, generation: number): Position {
  const along = (clock + generation) / 4 + 1.25
  return { x: dx * (along + lane - 0.5) + 0.5, y: dy * along + 0.5 }
}

/** The generation at which a glider is nearest to a position. */
export function arrivalAt(glider: Glider, { x, y }: Position): number {
  const start = positionAt(glider, 0)
  return 2 * (glider.dx * (x - start.x) + glider.dy * (y - start.y))
}

/** Parts a board into the gliders that nothing touches, and the rest. */
export function takeGliders(tiles: Tiles, generation: number): { gliders: Glider[]; rest: Points } {
  const [unvisited, gliders, rest]: [Tiles, Glider[], Points] = [tiles.clone(), [], []]
  unvisited.forEach((x, y) => {
    const cluster = takeCluster(unvisited, x, y, 2) ?? []
    const glider = asGlider(cluster, generation)
    if (glider) gliders.push(glider)
    else for (const value of cluster) rest.push(value)
  })
  return { gliders, rest }
}
