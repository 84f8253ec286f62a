import { planesFor } from '../../core/bitmap.ts'
import type { Grid } from '../../core/grid.ts'
import { isBitwise, type Rule } from '../../core/rule.ts'
import type { GpuContext } from './context.ts'
import { gateCount, type KernelShape } from './kernel.ts'
import { allowsWideTiles } from './storage.ts'

/** The best kernel differs between boards that are bound by the cost of a pass and those bound by their cells. */
export interface Tuning {
  readonly small: KernelShape
  readonly large: KernelShape
}

export const SMALL_BOARD_CELLS = 2 ** 22

const TALL = { columns: 1, layers: 8, generations: 8, unrolled: false }
const SHORT = { ...TALL, layers: 4 }
const SHORT_UNROLLED = { ...SHORT, generations: 4, unrolled: true }
const WIDE_UNROLLED = { ...SHORT_UNROLLED, columns: 2 }
const TALL_UNROLLED = { ...TALL, unrolled: true }

/** What the probe chooses among, tallest first. */
const SHAPES: readonly KernelShape[] = [
  TALL,
  SHORT,
  { ...TALL, generations: 1 },
  SHORT_UNROLLED,
  WIDE_UNROLLED,
  { ...SHORT_UNROLLED, layers: 2 },
  TALL_UNROLLED,
]

/** Above this many gates a word, a rule's time goes on logic and not on fetching, so a deep kernel only adds work. */
const MAX_DEEP_GATES = 64
/** About the most gates that compile in a second. */
const MAX_KERNEL_GATES = 4000

/** The longest kernel has 13,000 lines, which could meet the watchdog of a real driver, so only software runs it. */
export function shapesFor({ maxTargets, isSoftware }: GpuContext): KernelShape[] {
  return SHAPES.filter(
    (shape) => shape.columns * shape.layers <= maxTargets && (isSoftware || shape !== TALL_UNROLLED),
  )
}

/** The shapes to start with, from the measurements in docs/performance.md. A GPU needs many fragments to fill it. */
export function startingShapes(context: GpuContext): Tuning {
  const shapes = shapesFor(context)
  const [small, large] = (context.isSoftware ? [TALL, TALL] : [SHORT, SHORT_UNROLLED]).map((shape) =>
    shapes.includes(shape) ? shape : shapes[0],
  )
  return { small, large }
}

export function oneAtATime(shape: KernelShape): KernelShape {
  return { ...shape, generations: 1, unrolled: false }
}

/** The nearest shape to `shape`, which was chosen for Life, that suits a rule and a grid. */
export function fitShape(
  chosen: KernelShape,
  rule: Rule,
  grid: Grid,
  { maxTargets }: GpuContext,
): KernelShape {
  const isWide =
    isBitwise(rule) && rule.states === 2 && gateCount(rule) <= MAX_DEEP_GATES && allowsWideTiles(grid)
  const shape = { ...chosen, columns: isWide ? chosen.columns : 1 }
  if (!isBitwise(rule)) return oneAtATime({ ...shape, layers: 1 })
  const [planes, gates] = [planesFor(rule.states), gateCount(rule)]
  let { layers } = shape
  while (layers > 1 && (layers * planes > maxTargets || 4 * layers * gates > MAX_KERNEL_GATES)) layers /= 2
  if (gates > MAX_DEEP_GATES || (layers < shape.layers && layers < 4)) return oneAtATime({ ...shape, layers })
  // A shorter tile would spend too much of a long pass on the rows around it.
  const generations = Math.min(shape.generations, layers < shape.layers ? 4 : 8)
  // The seconds that an unrolled kernel takes to compile are spent on Life alone, not on each rule that people try.
  return { ...shape, layers, generations, unrolled: shape.unrolled && rule.name === 'B3/S23' }
}

export function describeShape({ columns, layers, generations, unrolled }: KernelShape): string {
  return `${32 * columns}×${4 * layers} tiles, ${generations === 1 ? '1 generation' : `${generations} generations`} a pass${unrolled ? ', unrolled' : ''}`
}
