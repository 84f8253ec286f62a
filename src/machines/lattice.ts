// Machines are laid out on a lattice that stands on its corner, since gliders fly diagonally. Its east is down and to the right.
import { mod } from '../core/bits.ts'
import type { Area } from '../core/rect.ts'

/** The generations between two gliders of a stream. Times on the lattice are counted in these slots. */
export const SLOT = 128
/** A node is this many cells across and down from the next. Both are powers of two, so that HashLife shares every tile. */
export const PITCH = 128
/** The slots that a glider takes from one node to the next. */
export const NODE_SLOTS = (4 * PITCH) / SLOT

/** Clockwise. */
export const DIRECTIONS = ['east', 'south', 'west', 'north'] as const
export type Direction = (typeof DIRECTIONS)[number]

export interface Node {
  readonly column: number
  readonly row: number
}

const STEPS = { east: [1, 0], south: [0, 1], west: [-1, 0], north: [0, -1] }

export function nodeAfter({ column, row }: Node, direction: Direction, steps = 1): Node {
  return { column: column + steps * STEPS[direction][0], row: row + steps * STEPS[direction][1] }
}

export function turned(direction: Direction, quarters: number): Direction {
  return DIRECTIONS[mod(DIRECTIONS.indexOf(direction) + quarters, 4)]
}

export const isAlongRow = (direction: Direction): boolean => direction === 'east' || direction === 'west'

/** The corner between the four cells in the middle of a node. */
export function centreOf({ column, row }: Node): { x: number; y: number } {
  return { x: PITCH * (column - row), y: PITCH * (column + row) }
}

export function squareAround(node: Node, reach: number): Area {
  const { x, y } = centreOf(node)
  return { x: x - reach, y: y - reach, width: 2 * reach, height: 2 * reach }
}

/** Whether a cell, measured from a node's centre, is that node's. Their diamonds fill the plane. */
export function isInTile(x: number, y: number, margin = 0): boolean {
  return [x + y + 1, y - x].every((along) => along >= margin - PITCH && along < PITCH - margin)
}
