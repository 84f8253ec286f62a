import { mod } from '../../core/bits.ts'
import { type Grid, wrap } from '../../core/grid.ts'

/**
 * `wrap` for a place at any distance. Copies of a board with joined edges tile the plane, some of them mirrored
 * or turned, so an object that lies across a seam can be handled whole, at places beyond the edge.
 */
export function fold(grid: Grid, x: number, y: number): [number, number] | null {
  const { width, height, edges, axis, shift } = grid
  if (edges === 'torus' || edges === 'dead') return wrap(grid, x, y)
  const [oddX, oddY] = [mod(x, 2 * width) >= width, mod(y, 2 * height) >= height]
  const [u, v] = [mod(x, width), mod(y, height)]
  if (edges === 'klein') {
    return axis === 'x'
      ? [oddY ? mod(-1 - shift - u, width) : u, v]
      : [u, oddX ? mod(-1 - shift - v, height) : v]
  }
  const [backU, backV] = [width - 1 - u, height - 1 - v]
  if (edges === 'cross') return [oddY ? backU : u, oddX ? backV : v]
  // The copies of a sphere turn by quarters about a corner.
  return oddX ? (oddY ? [backU, backV] : [v, backU]) : oddY ? [backV, u] : [u, v]
}

/** Whether (x, y) is at least `margin` cells inside the board. The plane has no outside. */
export function isInside(grid: Grid | null, x: number, y: number, margin = 0): boolean {
  return !grid || (x >= margin && y >= margin && x < grid.width - margin && y < grid.height - margin)
}
