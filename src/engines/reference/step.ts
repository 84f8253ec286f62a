// The rule in plain sight, one cell at a time. Every other engine is checked against this one.
import { type Bitmap, getCell, setCell } from '../../core/bitmap.ts'
import { type Grid, wrap } from '../../core/grid.ts'
import type { Rule } from '../../core/rule.ts'
import { backgroundAt } from '../../core/rules/background.ts'
import { inFootprint } from '../../core/rules/footprint.ts'
import { isWithin } from '../../core/rules/larger.ts'
import type { LifeLikeRule } from '../../core/rules/life-like.ts'

/** What becomes of a cell, given whether its neighbours would have it born or survive. */
function nextState(rule: Rule, state: number, lives: boolean): number {
  if (state <= 1 && lives) return 1
  if (state === 0) return 0
  return (state + 1) % rule.states // dies: at once, or by stages
}

/** Gives the next state of the cell at an index of `cells`, whose rows are `span` apart. */
function cellRule(rule: Rule, cells: Uint8Array, span: number): (at: number) => number {
  const offsets: number[] = []
  for (let y = -rule.range; y <= rule.range; y++) {
    for (let x = -rule.range; x <= rule.range; x++)
      if (rule.family !== 'larger' || ((x || y) && inFootprint(rule, x, y))) offsets.push(y * span + x)
  }
  if (rule.family === 'table') {
    const { order, nodes, root } = rule.tree
    return (at) => order.reduce((node, cell) => nodes[node + cells[at + offsets[cell]]], root)
  }
  return (at) => {
    // Larger than Life counts the live cells. The others note each with a bit, in reading order from the highest.
    let seen = 0
    for (const offset of offsets)
      seen += (rule.family === 'larger' ? 0 : seen) + (cells[at + offset] === 1 ? 1 : 0)
    const lives =
      rule.family === 'larger'
        ? isWithin(cells[at] === 0 ? rule.birth : rule.survival, seen)
        : rule.table[seen] === 1
    return nextState(rule, cells[at], lives)
  }
}

/** The step from a generation on a finite grid, in place. */
export function stepGrid(rule: Rule, grid: Grid, board: Bitmap, generation = 0): void {
  // These are 0 unless the rule has B0. Then the board holds the cells that differ from them.
  const [background, nextBackground] = [backgroundAt(rule, generation), backgroundAt(rule, generation + 1)]
  const [{ width, height }, { range }] = [grid, rule]

  // Copy the cells, with a border of those that lie across the edges.
  const span = width + 2 * range
  const cells = new Uint8Array(span * (height + 2 * range))
  for (let y = -range; y < height + range; y++) {
    for (let x = -range; x < width + range; x++) {
      const cell = wrap(grid, x, y)
      cells[(y + range) * span + x + range] = (cell ? getCell(board, cell[0], cell[1]) : 0) ^ background
    }
  }

  const next = cellRule(rule, cells, span)
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++)
      setCell(board, x, y, next((y + range) * span + x + range) ^ nextBackground)
  }
}

/** On the plane, the cell (x, y) has the key `y * PLANE_SPAN + x`. */
export const PLANE_SPAN = 2 ** 16

/** The step from a generation on the plane, where only the cells that are not dead are listed, by key. */
export function stepPlane(
  rule: LifeLikeRule,
  cells: Map<number, number>,
  generation: bigint,
): Map<number, number> {
  const [background, nextBackground] = [backgroundAt(rule, generation), backgroundAt(rule, generation + 1n)]
  // Each live cell sets its bit in the neighbourhoods of the nine cells that can see it.
  const neighbourhoods = new Map<number, number>()
  cells.forEach((state, key) => {
    for (let bit = 0; bit < 9; bit++) {
      const viewer = key + (Math.floor(bit / 3) - 1) * PLANE_SPAN + (bit % 3) - 1
      neighbourhoods.set(viewer, (neighbourhoods.get(viewer) ?? 0) | (state === 1 ? 1 << bit : 0))
    }
  })

  const next = new Map<number, number>()
  neighbourhoods.forEach((neighbourhood, key) => {
    const lives = rule.table[neighbourhood ^ (511 * background)] !== nextBackground
    const state = nextState(rule, cells.get(key) ?? 0, lives)
    if (state !== 0) next.set(key, state)
  })
  return next
}
