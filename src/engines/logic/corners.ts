// Counting a wide neighbourhood from running sums. Let S(x, y) count the live cells at or above and to the left of a cell.
// A rectangle's count is then S at two corners, less S at the other two, whatever its size. Any shape works the same way
// with the corners of its outline: 4 for a square, 12 for a cross, and a number that grows with the range for a circle.
import { backgroundAt, backgroundPeriod } from '../../core/rules/background.ts'
import { inFootprint, neighbourCount } from '../../core/rules/footprint.ts'
import { type Interval, isWithin, type LargerRule } from '../../core/rules/larger.ts'

type Offset = readonly [x: number, y: number]

export interface Counting {
  /** S counts only every `stride`th column and row, back from its own. That makes a checkerboard two rectangles. */
  readonly stride: 1 | 2
  /** No corner is further up or to the left than this. */
  readonly margin: number
  /** Pairs of a corner to add and one to take away. There is an even number of pairs. */
  readonly corners: readonly Offset[]
  /** The rule for the step from an even generation, and from an odd one if that differs. */
  readonly phases: readonly Phase[]
}

/** For the count that the corners give, which may include the cell itself. */
export interface Phase {
  readonly birth: readonly Interval[]
  readonly survival: readonly Interval[]
}

export function countingFor(rule: LargerRule): Counting {
  const stride = rule.neighbourhood === 'B' ? 2 : 1
  const margin = rule.range + stride
  const inside = (x: number, y: number): number => Number(inFootprint(rule, x, y))
  const [added, taken]: Offset[][] = [[], []]
  for (let y = -margin; y <= rule.range; y++) {
    for (let x = -margin; x <= rule.range; x++) {
      const weight =
        inside(x, y) - inside(x + stride, y) - inside(x, y + stride) + inside(x + stride, y + stride)
      for (let i = 0; i < Math.abs(weight); i++) (weight > 0 ? added : taken).push([x, y])
    }
  }
  const corners = added.flatMap((corner, i) => [corner, taken[i]])
  if (added.length % 2 === 1) corners.push([0, 0], [0, 0])
  const own = inside(0, 0)
  const phases = Array.from({ length: backgroundPeriod(rule) }, (_, generation): Phase => {
    const { birth, survival } = againstBackground(rule, generation)
    return { birth, survival: survival.map(([low, high]) => [low + own, high + own]) }
  })
  return { stride, margin, corners, phases }
}

/** The rule that the cells which differ from the background obey, in the step from a generation. */
function againstBackground(rule: LargerRule, generation: number): Phase {
  const [before, after] = [generation, generation + 1].map((each) => backgroundAt(rule, each))
  if (!before && !after) return rule
  const all = neighbourCount(rule)
  const [birth, survival] = [0, 1].map((state) => {
    const intervals: [number, number][] = []
    for (let count = 0; count <= all; count++) {
      const lives = isWithin(state ^ before ? rule.survival : rule.birth, before ? all - count : count)
      if (Number(lives) === after) continue
      if (intervals.at(-1)?.[1] === count - 1) intervals.at(-1)![1] = count
      else intervals.push([count, count])
    }
    return intervals
  })
  return { birth, survival }
}
