import type { Area } from '../../core/rect.ts'
import type { LifeLikeRule } from '../../core/rules/life-like.ts'
import { NEIGHBOURS, SELF } from '../../core/rules/neighbourhood.ts'
import { perRule } from '../../engines/logic/per-rule.ts'
import type { Points } from './tiles.ts'

/** The longest side of an object, in cells. */
const MAX_OBJECT_SIDE = 256

export function boundsOf(points: Points): Area {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity]
  for (let i = 0; i < points.length; i += 2) {
    left = Math.min(left, points[i])
    right = Math.max(right, points[i])
    top = Math.min(top, points[i + 1])
    bottom = Math.max(bottom, points[i + 1])
  }
  return { x: left, y: top, width: right - left + 1, height: bottom - top + 1 }
}

export function within({ x: left, y: top, width, height }: Area): (x: number, y: number) => boolean {
  return (x, y) => x >= left && x < left + width && y >= top && y < top + height
}

export function moved(points: Points, dx: number, dy: number): Points {
  return points.map((value, i) => value + (i & 1 ? dy : dx))
}

/** Text that is the same for the same cells wherever they lie, or null if they span more than an object can. */
export function shapeKey(points: Points, { x, y, width, height }: Area): string | null {
  if (width > MAX_OBJECT_SIDE || height > MAX_OBJECT_SIDE) return null
  const codes: number[] = []
  for (let i = 0; i < points.length; i += 2) codes.push((points[i + 1] - y) * MAX_OBJECT_SIDE + points[i] - x)
  return String.fromCharCode(...codes.sort((a, b) => a - b))
}

/** A turn or a reflection, which takes (x, y) to (ax + by, cx + dy). */
export type Orientation = readonly [a: number, b: number, c: number, d: number]

export function oriented(points: Points, [a, b, c, d]: Orientation): Points {
  return points.map(
    (value, i) => (i & 1 ? c * points[i - 1] + d * value : a * value + b * points[i + 1]) || 0,
  )
}

/** The nine cells of a neighbourhood, measured from its middle. The first has the highest bit. */
export const AROUND: Points = [-1, -1, 0, -1, 1, -1, -1, 0, 0, 0, 1, 0, -1, 1, 0, 1, 1, 1]

/** Every number of a turn, each also with x and y swapped. */
function orientationsOf(turn: Orientation, turns: number): Orientation[] {
  const axes = [[1, 0, 0, 1]]
  while (axes.length < turns) axes.push(oriented(axes.at(-1)!, turn))
  return axes.flatMap(([a, c, b, d]): Orientation[] => [
    [a, b, c, d],
    [c, d, a, b],
  ])
}

const SQUARE_ORIENTATIONS = orientationsOf([0, -1, 1, 0], 4)
const HEXAGONAL_ORIENTATIONS = orientationsOf([1, -1, 1, 0], 6)

/** The bits of a neighbourhood in another orientation. Under a hexagonal one, its two unused corners must be dead. */
export function turnedNeighbourhood(cells: number, orientation: Orientation): number {
  const image = oriented(AROUND, orientation)
  let turned = 0
  for (let i = 0; i < 9; i++) {
    if (cells & (256 >> i)) turned |= 256 >> (image[2 * i + 1] * 3 + image[2 * i] + 4)
  }
  return turned
}

/** The orientations in which every pattern behaves the same under a rule. */
export const symmetriesOf = perRule(({ table, neighbourhood }: LifeLikeRule): Orientation[] => {
  const used = NEIGHBOURS[neighbourhood] | SELF
  return (neighbourhood === 'hexagonal' ? HEXAGONAL_ORIENTATIONS : SQUARE_ORIENTATIONS).filter(
    (orientation) =>
      table.every((lives, cells) => table[turnedNeighbourhood(cells & used, orientation)] === lives),
  )
})
