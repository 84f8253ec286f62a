// The clock is a long loop that is folded up north of a crossbar, with one short burst of gliders in it.
import { NODE_SLOTS } from './lattice.ts'
import { Layout, type Port, type Signal, type Site, slotsThrough } from './layout.ts'

/** A pass that goes one node further is this much longer. */
const REACH_SLOTS = 2 * NODE_SLOTS
/** This leaves the first few columns free of turns, for streams to cross. */
const MIN_REACH = 8

export interface Clock {
  /** The splitter that the pulse leaves by. The burst is about to come into it at generation 0. */
  readonly tap: Port
  /** The loop's nodes, backwards from the tap. */
  readonly loop: readonly Site[]
  readonly slots: number
}

/**
 * Lays a loop that is about `width` columns wide, above `row`, with a wire from it to `input`. It takes exactly `slots` to go
 * round, unless that is too few or cannot be had, and then a few more.
 */
export function layOutClock(
  layout: Layout,
  input: Port,
  row: number,
  width: number,
  slots: number,
  signal: Signal,
): Clock {
  const plans = Array.from({ length: REACH_SLOTS }, (_, more) => {
    const passes = Math.max(1, Math.ceil(slots / (REACH_SLOTS * width))) + more
    const least = lay(new Layout(), input, row, Array(passes).fill(MIN_REACH), signal).slots
    return { passes, spare: slots - least }
  })
  const { passes, spare } =
    plans.find((plan) => plan.spare >= 0 && plan.spare % REACH_SLOTS === 0) ?? plans[0]
  const extra = Math.max(0, Math.ceil(spare / REACH_SLOTS))
  const reaches = Array.from({ length: passes }, (_, i) => MIN_REACH + Math.floor((extra + i) / passes))
  return lay(layout, input, row, reaches, signal)
}

/** Each pass goes east as far as its reach, and comes back one row further north. */
function lay(layout: Layout, input: Port, row: number, reaches: readonly number[], signal: Signal): Clock {
  const tap: Port = { column: input.column - 1, row: row - 1, way: 'east' }
  const before = layout.sites.size
  const [onward, branch] = layout.place(tap, 'split east south', signal)
  const runTo = (from: Port, column: number): Port => layout.run(from, Math.abs(column - from.column), signal)
  const turn = (from: Port, ...ways: Port['way'][]): Port =>
    ways.reduce((at, way) => layout.turn(at, way, signal), from)
  let port = onward
  for (const [i, reach] of reaches.entries()) {
    port = turn(runTo(port, tap.column + reach), 'north', 'west')
    port =
      i + 1 < reaches.length ? turn(runTo(port, tap.column), 'north', 'east') : runTo(port, tap.column - 1)
  }
  turn(layout.run(turn(port, 'south'), 2 * reaches.length - 2, signal), 'east')
  const loop = [...layout.sites.values()].slice(before).reverse()
  turn(layout.run(branch, input.row - branch.row, signal), 'east')
  return { tap, loop, slots: loop.reduce((sum, { tile }) => sum + slotsThrough(tile), 0) }
}

/** Puts a burst of at least some slots in the loop, by giving its nodes a signal that is on. Streams that cross them keep theirs. */
export function addBurst({ tap, loop }: Clock, slots: number, on: Signal): void {
  const own = loop.at(-1)!.signals[tap.way]
  for (let i = 0, length = 0; length < slots; length += slotsThrough(loop[i++].tile))
    for (const [way, signal] of Object.entries(loop[i].signals))
      if (signal === own) Object.assign(loop[i].signals, { [way]: on })
}
