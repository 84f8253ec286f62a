import { type Cells, measure, statesIn } from './cells.ts'
import { InputError } from './errors.ts'
import { translateNotes } from './notes.ts'
import { formatCount } from './numbers.ts'
import { annotated, type Pattern } from './pattern.ts'
import { contains } from './rect.ts'
import { centreOn, crop, liveOnly } from './reshape.ts'
import { boardAround, edgesSuffix, type Rule, type World } from './rule.ts'
import {
  DEFAULT_SOUP,
  type SoupChoice,
  type SoupOptions,
  withOptions,
  withWorld,
  worldOf,
} from './settings.ts'

/** The rule, size and edges of a board. Anything left out keeps its current value. */
export type WorldOptions = Pick<SoupOptions, 'rule' | 'table' | 'width' | 'height' | 'edges'>

/** The pattern under another rule or on another board. It is refused, never clipped, if a cell would be lost. */
export function moveToWorld(
  pattern: Pattern,
  { rule, table, named, width, height, edges }: SoupChoice,
): Pattern {
  const current = withWorld(DEFAULT_SOUP, pattern)
  // A size asks for a finite board, even for a pattern that had none.
  const needsEdges = !pattern.grid && (width ?? height) !== undefined
  const base = needsEdges
    ? { ...current, along: undefined, edges: pattern.strip?.edges ?? DEFAULT_SOUP.edges }
    : current
  const world = worldOf(withOptions(base, { rule, table, named, width, height, edges }))
  // A History pattern's marks mean nothing under another kind of rule, so naming one asks for the live cells.
  const cells =
    annotated(pattern.rule) && !annotated(world.rule) ? liveOnly(pattern.cells, true) : pattern.cells
  if (world.rule.states < pattern.rule.states) checkStates(cells, world.rule)
  const { strip: _, ...rest } = pattern
  const stays = edgesSuffix(world) === edgesSuffix(pattern)
  const placed = stays ? cells : placeOn(world, { ...pattern, cells })
  const notes = pattern.notes && translateNotes(pattern.notes, placed.x - cells.x, placed.y - cells.y)
  return { ...rest, ...world, cells: placed, ...(notes && { notes }) }
}

/** A pattern keeps its place if it has one and that is on the board. Otherwise it goes in the middle. */
function placeOn(world: World, { cells, grid: oldGrid }: Pattern): Cells {
  const { bounds } = measure(cells)
  const board = bounds && boardAround(world, bounds)
  if (!board) return cells
  // A file that states no position is read with its corner at the origin.
  const hasPlace = oldGrid !== null || bounds.x !== 0n || bounds.y !== 0n
  if (hasPlace && contains(board, bounds)) return cells
  if (bounds.width <= board.width && bounds.height <= board.height) return centreOn(cells, 0n, 0n)
  const [width, height] = [bounds.width, bounds.height].map(formatCount)
  throw new InputError(
    `The pattern is ${width}×${height} cells, so it does not fit on a ${board.width}×${board.height} board. Choose a larger size, or unbounded edges.`,
  )
}

function checkStates(cells: Cells, rule: Rule): void {
  const state = statesIn(cells).findLast((each) => each >= rule.states)
  if (state === undefined) return
  throw new InputError(
    `The pattern has cells in state ${state}, but the rule ${rule.name} has only states 0 to ${rule.states - 1}.`,
  )
}

export function clipToGrid(cells: Cells, world: World): Cells {
  const bounds = (world.grid ?? world.strip) && measure(cells).bounds
  const board = bounds && boardAround(world, bounds)
  return !board || contains(board, bounds) ? cells : crop(cells, board)
}
