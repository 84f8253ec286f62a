// The aimer's answers in the board's own coordinates, and in words.
import { fromPoints } from '../../core/cells-builder.ts'
import { type Cells, translate } from '../../core/cells.ts'
import { type Grid, gridRect } from '../../core/grid.ts'
import { type Place, rect } from '../../core/rect.ts'
import { LIFE } from '../../core/rule.ts'
import { loadTiles, type Points } from '../tiles/tiles.ts'
import type { Aimer, Forecast } from './aim.ts'
import type { Heading } from './gliders.ts'
import type { Lane } from './lanes.ts'
import { isClean, type Outcome } from './outcome.ts'

export interface AdviceRequest {
  readonly grid: Grid | null
  readonly board: Cells
  readonly part: Cells
  /** How far a stream attracts the part from, in cells. */
  readonly reach: number
}

export interface Placement {
  readonly name: string
  readonly isClean: boolean
  /** Whether to snap to it unasked. That is so for an eater or a reflector, and for a gun that need not be turned. */
  readonly attracts: boolean
  readonly cells: Cells
  /** The gliders that must be taken out of its way. */
  readonly cleared: Cells
  readonly ghost: Cells
  readonly lost: Cells
  readonly lanes: readonly Lane[]
}

export interface Advice {
  /** Lanes are measured from here. */
  readonly origin: Place
  readonly lanes: readonly Lane[]
  readonly generations: number
  /** The part as it is, and then the clean placements near it. */
  readonly placements: readonly Placement[]
  readonly isComplete: boolean
}

const arrowOf = ({ dx, dy }: Heading): string => `${dy < 0 ? (dx < 0 ? '↖' : '↗') : dx < 0 ? '↙' : '↘'}\ufe0e`

function nameOf({ kind, newLanes, stopped, leaks }: Outcome): string {
  const arrows = newLanes.map(arrowOf).sort().join('')
  const name = {
    miss: 'They miss',
    vanish: 'Both vanish',
    eaten: 'Eaten',
    turned: `Turns ${arrows}${stopped > 1 ? ' and stops a stream' : ''}`,
    split: `Splits ${arrows}`,
    debris: 'Leaves debris',
    mess: 'A mess',
  }[kind]
  return leaks ? `${name}, but some get through` : name
}

/** Null if there are too many cells to follow. On the plane, they must be near enough to the origin for a double to be exact. */
export function advise(
  aimer: Aimer,
  { grid, board, part, reach }: AdviceRequest,
  budgetMs: number,
): Advice | null {
  const origin = grid ? gridRect(grid) : rect(0, 0, 0, 0)
  const pointsOf = (cells: Cells): Points => loadTiles({ rule: LIFE, grid }, cells, origin).points()
  const cellsOf = (points: Points): Cells =>
    translate(
      fromPoints(
        Array.from({ length: points.length / 2 }, (_, i) => [points[2 * i], points[2 * i + 1]] as const),
      ),
      origin.x,
      origin.y,
    )
  const answer = aimer.answer({ grid, board: pointsOf(board), part: pointsOf(part), reach }, budgetMs)
  if (!answer) return null
  const { forecast, offers, lanes, generations, isComplete } = answer
  const placementOf = ({
    outcome,
    points,
    cleared,
    ghost,
    sends,
    takes,
    isTurned,
  }: Forecast & { isTurned?: boolean }): Placement => ({
    name: nameOf(outcome) + (isTurned && takes.length === 0 ? ', turned' : ''),
    isClean: isClean(outcome),
    attracts: takes.length > 0 || (sends.length > 0 && points.length > 10 && !isTurned),
    cells: cellsOf(points),
    cleared: cellsOf(cleared),
    ghost: cellsOf(ghost),
    lost: cellsOf(outcome.lost),
    lanes: [...takes, ...sends, ...outcome.newLanes],
  })
  return { origin, lanes, generations, isComplete, placements: [forecast, ...offers].map(placementOf) }
}
