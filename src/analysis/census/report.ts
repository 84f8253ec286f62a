// What a census gives back. This file is light, so the page can use it without loading the census itself.
import type { Cells } from '../../core/cells.ts'
import type { Grid } from '../../core/grid.ts'
import { type Area, type Rect, rect } from '../../core/rect.ts'
import type { World } from '../../core/rule.ts'
import { fold, isInside } from '../tiles/cover.ts'

export type ObjectKind = 'still life' | 'oscillator' | 'spaceship'

/** All the objects on a board that have one apgcode. */
export interface ObjectGroup {
  readonly apgcode: string
  readonly name: string | null
  readonly kind: ObjectKind
  readonly period: number
  readonly count: number
  readonly rare: boolean
  /** One specimen, in the phase and orientation of the apgcode. */
  readonly cells: Cells
  /**
   * The x, y, width and height of each one's box, measured from the report's origin.
   * An oscillator's box holds all its phases. A box may run over a seam.
   */
  readonly places: Float64Array
}

export interface CensusReport {
  readonly generation: bigint
  /** The top-left cell of a finite board, or of the pattern on the plane. */
  readonly origin: { readonly x: bigint; readonly y: bigint }
  /** Commonest first. */
  readonly groups: ObjectGroup[]
  /** The live cells that belong to no object. */
  readonly unsettledCells: number
}

/** The public form of a census. */
export interface Census {
  objects: { apgcode: string; name: string | null; count: number }[]
  unsettledCells: number
}

export function summarise({ groups, unsettledCells }: CensusReport): Census {
  return { objects: groups.map(({ apgcode, name, count }) => ({ apgcode, name, count })), unsettledCells }
}

export function commonestFirst(a: Census['objects'][number], b: Census['objects'][number]): number {
  return b.count - a.count || (a.apgcode < b.apgcode ? -1 : 1)
}

function areaOf({ places }: ObjectGroup, index: number): Area {
  const at = index * 4
  return { x: places[at], y: places[at + 1], width: places[at + 2], height: places[at + 3] }
}

/** Where one object of a group lies on the plane. */
export function boxOf({ origin }: CensusReport, group: ObjectGroup, index: number): Rect {
  const { x, y, width, height } = areaOf(group, index)
  return rect(origin.x + BigInt(x), origin.y + BigInt(y), width, height)
}

/** The object whose box holds a cell. Where boxes overlap, the smallest wins. */
export function objectAt(
  report: CensusReport,
  { grid }: World,
  x: bigint,
  y: bigint,
): { group: ObjectGroup; index: number } | null {
  const [column, row] = [Number(x - report.origin.x), Number(y - report.origin.y)]
  let found = null
  let smallest = Infinity
  for (const group of report.groups) {
    for (let index = 0; index < group.count; index++) {
      const area = areaOf(group, index)
      if (area.width * area.height >= smallest || !holds(grid, area, column, row)) continue
      found = { group, index }
      smallest = area.width * area.height
    }
  }
  return found
}

function holds(grid: Grid | null, { x, y, width, height }: Area, column: number, row: number): boolean {
  if (column >= x && column < x + width && row >= y && row < y + height) return true
  if (!grid || (isInside(grid, x, y) && isInside(grid, x + width - 1, y + height - 1))) return false
  for (let i = 0; i < width * height; i++) {
    const cell = fold(grid, x + (i % width), y + Math.floor(i / width))
    if (cell?.[0] === column && cell[1] === row) return true
  }
  return false
}
