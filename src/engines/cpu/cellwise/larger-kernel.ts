// Writes the WebAssembly that steps a row of a Larger than Life board, 16 cells at a time.
import type { Interval, LargerRule } from '../../../core/rules/larger.ts'
import type { Counting, Phase } from '../../logic/corners.ts'
import {
  assemble,
  type Code,
  i32,
  repeat,
  v128,
  type Variable,
  WasmFunction,
} from '../../logic/emit/assembler.ts'
import { i8x16, LANES, type Lanes } from '../../logic/emit/lanes.ts'

/** Each takes how many groups of 16 cells to do, and then addresses. */
export interface LargerKernel {
  /** Writes a row of running sums, from a row of cells and the row of sums above. */
  readonly sum: (groups: number, cells: number, above: number, sums: number) => void
  /** Adds two rows of sums to the counts, and takes two away. */
  readonly gather: (groups: number, counts: number, ...corners: number[]) => void
  /** The same with the last four corners. It then steps the cells in place, and empties the counts. */
  readonly decideEven: (groups: number, counts: number, cells: number, ...corners: number[]) => void
  /** The same for the step from an odd generation. */
  readonly decideOdd: LargerKernel['decideEven']
}

/** Sums may overflow, since only their differences matter. So they need only hold the largest count. */
export function sumBytes({ range }: LargerRule): 2 | 4 {
  return (2 * range + 1) ** 2 < 2 ** 15 ? 2 : 4
}

export function largerModule(rule: LargerRule, counting: Counting): Uint8Array<ArrayBuffer> {
  const lanes = LANES[sumBytes(rule)]
  return assemble({
    sum: sum(lanes, counting.stride),
    gather: gather(lanes),
    decideEven: decide(lanes, rule, counting.phases[0]),
    decideOdd: decide(lanes, rule, counting.phases.at(-1)!),
  })
}

/** The offsets of the vectors that hold the sums or counts of 16 cells. */
const vectorsOf = ({ bytes }: Lanes): number[] => Array.from({ length: bytes }, (_, i) => 16 * i)

const moveOn = (addresses: Variable[], bytes: number): Code =>
  addresses.map((address) => address.increase(i32.const(bytes)))

function sum(lanes: Lanes, stride: number): WasmFunction {
  const func = new WasmFunction(4)
  const [groups, cells, above, sums] = func.parameters
  const [live, last, carry, ones] = [0, 1, 2, 3].map(() => func.local('v128'))
  const hops = [1, 2, 4, 8].filter((hop) => hop >= stride)
  func.body = [
    ones.set(i8x16.splat(1)),
    repeat(
      groups,
      live.set(v128.and(i8x16.eq(v128.load(cells.get), ones.get), ones.get)),
      hops.map((hop) => live.set(i8x16.add(live.get, i8x16.shiftUp(live.get, hop)))),
      lanes.widen(live.get).map((part, i) => {
        const inRow = last.tee(lanes.add(part, carry.get))
        return v128.store(sums.get, lanes.add(inRow, v128.load(above.get, 16 * i)), 16 * i)
      }),
      carry.set(i8x16.repeatEnd(last.get, stride * lanes.bytes)),
      moveOn([cells], 16),
      moveOn([above, sums], 16 * lanes.bytes),
    ),
  ]
  return func
}

function countAt(lanes: Lanes, counts: Variable, corners: Variable[], offset: number): Code {
  return corners.reduce(
    (total, corner, i) => (i % 2 === 0 ? lanes.add : lanes.sub)(total, v128.load(corner.get, offset)),
    v128.load(counts.get, offset),
  )
}

function gather(lanes: Lanes): WasmFunction {
  const func = new WasmFunction(6)
  const [groups, counts, ...corners] = func.parameters
  func.body = repeat(
    groups,
    vectorsOf(lanes).map((offset) => v128.store(counts.get, countAt(lanes, counts, corners, offset), offset)),
    moveOn([counts, ...corners], 16 * lanes.bytes),
  )
  return func
}

function decide(lanes: Lanes, { states }: LargerRule, { birth, survival }: Phase): WasmFunction {
  const func = new WasmFunction(7)
  const [groups, counts, cells, ...corners] = func.parameters
  const setUp: Code[] = []
  const constant = (value: Code): Code => {
    const variable = func.local('v128')
    setUp.push(variable.set(value))
    return variable.get
  }
  const [zeros, ones, end] = [0, 1, states].map((value) => constant(i8x16.splat(value)))
  const [state, older] = [func.local('v128'), func.local('v128')]
  const totals = vectorsOf(lanes).map(() => func.local('v128'))

  /** A byte of ones for each cell in `wanted` state whose count is in an interval. */
  const matches = (wanted: Code, intervals: readonly Interval[]): Code => {
    // Moving an interval to the bottom of the signed range leaves one comparison to make.
    const least = -(2 ** (8 * lanes.bytes - 1))
    const tests = intervals.map(([low, high]) =>
      [least - low, least + high - low + 1].map((value) => constant(lanes.splat(value))),
    )
    const within = ({ get }: Variable): Code =>
      tests.reduce((any, [shift, limit]) => v128.or(any, lanes.greater(limit, lanes.add(get, shift))), zeros)
    return v128.and(i8x16.eq(state.get, wanted), lanes.narrow(totals.map(within)))
  }
  const lives = v128.or(matches(zeros, birth), matches(ones, survival))
  const isGone = v128.or(i8x16.eq(older.get, end), i8x16.eq(state.get, zeros))
  func.body = [
    setUp,
    repeat(
      groups,
      vectorsOf(lanes).map((offset, i) => [
        totals[i].set(countAt(lanes, counts, corners, offset)),
        v128.store(counts.get, zeros, offset),
      ]),
      older.set(i8x16.add(state.tee(v128.load(cells.get)), ones)),
      v128.store(cells.get, i8x16.select(ones, v128.andNot(older.get, isGone), lives)),
      moveOn([cells], 16),
      moveOn([counts, ...corners], 16 * lanes.bytes),
    ),
  ]
  return func
}
