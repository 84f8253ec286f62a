// The shapes of the wide neighbourhoods.
import type { LargerRule, WideNeighbourhood } from './larger.ts'

/** x and y are distances, up to the range r. */
const SHAPES: Record<WideNeighbourhood, (x: number, y: number, r: number) => boolean> = {
  M: () => true,
  N: (x, y, r) => x + y <= r,
  C: (x, y, r) => x * x + y * y <= r * r + r,
  2: (x, y, r) => x * x + y * y <= r * r,
  '+': (x, y) => x === 0 || y === 0,
  X: (x, y) => x === y,
  '*': (x, y) => x === 0 || y === 0 || x === y,
  '#': (x, y) => x === 1 || y === 1,
  B: (x, y) => (x + y) % 2 === 1,
}

/** Whether the cell at an offset lies in a rule's shape. Most shapes include their middle. */
export function inFootprint({ neighbourhood, range }: LargerRule, dx: number, dy: number): boolean {
  const x = Math.abs(dx)
  const y = Math.abs(dy)
  return x <= range && y <= range && SHAPES[neighbourhood](x, y, range)
}

const counts = new WeakMap<LargerRule, number>()

/** How many neighbours a cell has. */
export function neighbourCount(rule: LargerRule): number {
  if (counts.has(rule)) return counts.get(rule)!
  let count = 0
  for (let y = -rule.range; y <= rule.range; y++)
    for (let x = -rule.range; x <= rule.range; x++) if ((x || y) && inFootprint(rule, x, y)) count++
  counts.set(rule, count)
  return count
}
