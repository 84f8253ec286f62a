import { getCell, occupied } from './bitmap.ts'
import { lowestBit } from './bits.ts'
import { type Cells, measure, TILE } from './cells.ts'
import { InputError } from './errors.ts'
import { formatCount } from './numbers.ts'
import type { Pattern } from './pattern.ts'
import { contains } from './rect.ts'
import { centreOn } from './reshape.ts'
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
export function moveToWorld(pattern: Pattern, { rule, compiled, width, height, edges }: SoupChoice): Pattern {
  const current = withWorld(DEFAULT_SOUP, pattern)
  // A size asks for a finite board, even for a pattern that had none.
  const needsEdges = !pattern.grid && (width ?? height) !== undefined
  const base = needsEdges
    ? { ...current, along: undefined, edges: pattern.strip?.edges ?? DEFAULT_SOUP.edges }
    : current
  const world = worldOf(withOptions(base, { rule, compiled, width, height, edges }))
  if (world.rule.states < pattern.rule.states) checkStates(pattern.cells, world.rule)
  const { strip: _, ...rest } = pattern
  const stays = edgesSuffix(world) === edgesSuffix(pattern)
  return { ...rest, ...world, cells: stays ? pattern.cells : placeOn(world, pattern) }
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

/** A tree may use a tile any number of times, so the tiles are checked, and not the cells. */
function checkStates({ tiles, planes }: Cells, rule: Rule): void {
  const tile = { width: TILE, height: TILE, planes, stride: 1 }
  for (let first = 0; first < tiles.length; first += planes * TILE) {
    const bitmap = { ...tile, words: tiles.subarray(first, first + planes * TILE) }
    for (let y = 0; y < TILE; y++) {
      for (let dying = occupied(bitmap, y) & ~bitmap.words[y]; dying !== 0; dying &= dying - 1) {
        const state = getCell(bitmap, lowestBit(dying), y)
        if (state < rule.states) continue
        throw new InputError(
          `The pattern has cells in state ${state}, but the rule ${rule.name} has only states 0 to ${rule.states - 1}.`,
        )
      }
    }
  }
}
